# Speed beside the peers, one thread each. "./run bench" calls this.
#
#     tclsh8.6 tests/bench/speed.tcl -corpus FOLDER ?-parts NAMES? ?-only PATTERN? ?-shapes usual|all?
#         ?-python PROGRAM?
#
# The parts are the files of speed/, and the pattern picks races by name. Kaldi's programs are
# looked for on the PATH. The exit status is 1 if a target was missed.

set bench [file dirname [file normalize [info script]]]
source [file join $bench common.tcl]
source [file join $bench race.tcl]
source [file join $bench speech.tcl]

set parts [lmap file [lsort [glob -directory $bench/speed -tails *.tcl]] {file rootname $file}]
set defaults [list -corpus "" -parts $parts -only * -shapes usual -python python3]
if {$argc % 2 || [dict size [set options [dict merge $defaults $argv]]] > [dict size $defaults]} {
    puts stderr "usage: ./run bench ?-corpus FOLDER? ?-parts {$parts}? ?-only PATTERN? ?-shapes usual|all? ?-python PROGRAM?"
    exit 2
}
set corpus [file normalize [dict get $options -corpus]]
set mess [file normalize [file join $::mess::home .. .. .. bin mess]]
set scratch [exec mktemp -d]
try {
    mess threads 1
    set ::race::only [dict get $options -only]
    set ::race::all_shapes [expr {[dict get $options -shapes] eq "all"}]
    ::race::start [dict get $options -python] $scratch
    set ::race::peak [exec [file dirname $mess]/../tests/peak]
    puts [format "One core peaks at %.0f GFLOP/s in single precision. The speech is that of %s." \
        [expr {$::race::peak / 1e9}] $corpus]
    foreach part [dict get $options -parts] {
        puts "\n== $part"
        ::race::use_cores one
        # Each part has variables of its own.
        apply {{file corpus mess scratch} {source -encoding utf-8 $file}} $bench/speed/$part.tcl $corpus $mess $scratch
        mess collect
    }
    set missed [::race::finish]
} finally {
    file delete -force $scratch
}
exit [expr {$missed > 0}]
