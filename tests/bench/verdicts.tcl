# How often "mess compare" finds a difference where there should be none, and whether it finds real ones.
# Exits with 1 if over a tenth of the idle changes get a winner, or if a real one does not.
#
#     tclsh8.6 tests/bench/verdicts.tcl CORPUS ?SYSTEM ...?
#
# The real changes are tried only if the corpus has a mismatched condition, as the telephone benchmark does.

source [file join [file dirname [info script]] common.tcl]
set systems [lassign $argv corpus]
set experiment [mess experiment $corpus]

# The background's utterances in a seeded order, less one of them.
proc reordered {seed} {
    string map [list SEED $seed] {
        proc train {data speakers} {
            set order [lrange [lsort -real -indices [mx get [mx random [llength $data] 1 -seed SEED]]] 1 end]
            inherited [lmap i $order {lindex $data $i}] [lmap i $order {lindex $speakers $i}]
        }
    }
}

# Seeded noise, a hundredth of a decibel strong.
proc dithered {seed} {
    string map [list SEED $seed] {
        proc filter {energies speech} {
            lmap x $energies {mx add $x [mx mul [mx random {*}[mx size $x] -type float -distribution normal -seed SEED] 0.002]}
        }
    }
}

lassign {0 0 0} changes winners failed
foreach system [if {[llength $systems]} {set systems} else {list proposed baseline robust}] {
    set usual [$experiment try -system $system]
    set shifts {}
    set mix [dict get [$experiment last] settings mix]
    foreach change [list {*}[lmap more {-1 1 -2} {list -set [list mix [expr {$mix + $more}]]}] {*}[lmap seed {1 2 3} {list -script [reordered $seed]}] \
            {*}[lmap seed {1 2} {list -script [dithered $seed]}]] {
        set changed [$experiment try -system $system {*}$change]
        set report [mess compare $changed $usual]
        incr changes
        incr winners [expr {[dict get $report winner] ne ""}]
        lappend shifts [expr {[dict get $report difference] / [::mess::results::mean [::mess::dicts::each eer [dict values $usual]]]}]
        puts [format "%-9s %s" $system [dict get $report verdict]]
    }
    puts [format "%-9s the root mean square of the differences is %.1f%% of the EER" $system \
        [expr {100 * sqrt([::mess::results::mean [lmap shift $shifts {expr {$shift ** 2}}]])}]]
}
puts "$winners of $changes idle changes have a winner"

if {[llength [$experiment lists *mismatched*]]} {
    foreach {winner words} [list baseline {baseline proposed} mean {thesis thesis -seta {channel mean} -setb {channel none}
            -names {mean none} -condition mismatched}] {
        set report [mess compare {*}$words $experiment]
        puts [dict get $report verdict]
        set failed [expr {$failed || [dict get $report winner] ne $winner}]
    }
    # The smallest effect that is found, among ever smaller models.
    set usual [$experiment try -system baseline]
    foreach mix {224 192 160 128 96 64} {
        set report [mess compare $usual [$experiment try -system baseline -set [list mix $mix]] -names [list 256 $mix]]
        puts [dict get $report verdict]
        if {[dict get $report winner] ne ""} break
    }
}
exit [expr {$failed || 10 * $winners > $changes}]
