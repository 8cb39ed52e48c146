# Appendix E with speakers as the classes: design a temporal filter from the data, and apply it.
# "mess ldafilters" runs the whole study, also on phone labels.
#
# usage: tclsh8.6 ldafilters.tcl CORPUS

package require Mess

# A speaker's audio files, also those in sub-folders such as LibriSpeech's chapters.
proc recordings {folder} {
    lsort [lsearch -all -inline -not [glob -directory $folder -types f * */*] *.txt]
}

set speaker 0
foreach folder [lsort [glob -directory [lindex $argv 0] -types d *]] {
    set audio [seg squeeze [form read -files [recordings $folder] -rate 8000]]
    lappend energies {*}[form meansub [form fbank $audio]]
    lappend classes  {*}[mx expr {[seg detect $audio] ? $speaker : NaN}]
    incr speaker
}

lassign [lda filters $energies -labels $classes -pool 1 -condition 500] filters shares
set taps     [lindex $filters 0]
set filtered [form filter $energies $taps]

puts [format "The first filter has %.0f%% of the discriminant variance. Hz and dB:" [expr {100 * [mx at $shares 0 0]}]]
mx print [form response $taps -at {0 1 2 4 8 16 32} -part db]
