# What the tests of -cluster share, with a mock Slurm and with a real one. The right scores are those of
# a local run.

source [file join [file dirname [info script]] support.tcl]

# Characters that mean something to a shell, to Slurm or to Tcl.
set base [file dirname [scratch {it's 100%j $HOME "[x]" `y`/README}]]
set work $base/work
file mkdir $work

set warnings {}
interp alias {} ::mess::progress::warn {} lappend ::warnings

# Synthetic speakers, with names that look like handles, and one test that is silent.
proc make_corpus {speakers seconds} {
    for {set speaker 0} {$speaker < $speakers} {incr speaker} {
        file mkdir $::base/corpus/mx#$speaker
        foreach take {0 1} {
            form write [voice $speaker $take $seconds] $::base/corpus/mx#$speaker/$take.wav
        }
    }
    form write [mx zeros 8000 1 -rate 8000] $::base/corpus/mx#0/silent.wav
    return $::base/corpus
}

proc system_file {name text} {
    ::mess::library write $::base/$name $text
    return $::base/$name
}

# Runs the program, and returns its status, its output, the scores that it wrote and its errors.
proc scored {args} {
    file delete $::base/scores
    lassign [launch $::program run $::corpus -scores $::base/scores {*}$args] status output errors
    list $status $output [expr {$status == 0 ? [contents $::base/scores] : ""}] $errors
}

# What differs from the local outcome, and what is left in the work folder.
proc faults {local outcome} {
    if {[lindex $local 0] != 0 || $outcome ne $local} {
        return "expected $local but got $outcome"
    }
    glob -nocomplain -directory $::work *
}

# All that a trained system would score by.
proc trained {folder args} {
    set outcome [launch $::program train $::corpus -out $::base/$folder {*}$args]
    if {[lindex $outcome 0] == 0} {
        mess save [dict remove [mess load $::base/$folder/system.mess] training] $::base/kept
        lappend outcome [zlib crc32 [string range [contents $::base/kept] 0 end-8]]
    }
    return $outcome
}

# Starts a command in the background, with its errors and output in one pipe.
proc start {args} {
    open |[list {*}$args 2>@1]
}

# Waits for it to end, and returns the signal that ended it, if any, and what it printed.
proc outcome {pipe} {
    set text [string trim [read $pipe]]
    catch {close $pipe} - details
    list [expr {[dict get $details -code] ? [lindex [dict get $details -errorcode] 2] : 0}] $text
}

proc await {condition} {
    while {![uplevel 1 [list expr $condition]]} {after 50}
}
