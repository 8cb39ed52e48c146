# The program's times with a thousand people enrolled. Exits with 1 if "mess verify" takes 100 ms.
#
#     tclsh8.6 tests/bench/crowd.tcl SYSTEM TELEPHONE
#
# The telephone benchmark's 10 s tests stand in for the people.

source [file join [file dirname [info script]] common.tcl]
source [file join [file dirname [info script]] trials.tcl]
lassign $argv trained telephone
set mess [file join $::mess::home .. .. .. bin mess]
set files [lassign [lsort [glob -directory $telephone wav/*-10s-*.wav]] test]
set system [system_with {}]

# Prints and returns the median of the milliseconds.
proc timed {label runs args} {
    set times [lmap - [lrepeat $runs -] {lindex [time {catch {exec $::mess {*}$args 2>@1} message}] 0}]
    if {[string match "mess: *" $message]} {
        error $message
    }
    set median [expr {[lindex [lsort -real $times] [expr {$runs / 2}]] / 1000.0}]
    puts [format "%-42s %6.0f ms" $label $median]
    return $median
}

set slowest 0
foreach {people cohort} {1 0 20 0 1000 0 1000 20} {
    for {set i [dict size [mess speakers $system]]} {$i < $people} {incr i} {
        mess enroll $system "person $i" [lindex $files $i]
    }
    mess cohort $system {*}[lrange $files end-[expr {$cohort - 1}] end]
    set among "$people enrolled, cohort of $cohort"
    set slowest [expr {max($slowest, [timed "verify, $among" 21 verify $system "person [expr {$people / 2}]" $test])}]
    timed "identify, $among" 3 identify $system $test
    timed "enroll, $among" 11 enroll $system newcomer $test -replace
    timed "remove, $among" 1 remove $system newcomer
}
finish [expr {$slowest >= 100}]
