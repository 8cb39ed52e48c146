# How long one more 25 Hz filter takes on an open experiment.
#
#     tclsh8.6 tests/bench/workbench.tcl CORPUS

source [file join [file dirname [info script]] common.tcl]

set experiment [mess experiment [lindex $argv 0]]
foreach cutoff {10 4 6 8 9 11 12} {
    set seconds [expr {[lindex [time {$experiment try -set [list cutoff $cutoff]}] 0] / 1e6}]
    puts [format "cutoff %2d Hz: %.2f s on %d threads" $cutoff $seconds [mess threads]]
}
puts "microseconds in the last one's stages: [dict get [$experiment last] microseconds]"
