# Vergin et al.: rank the coefficients of each warping by how often they prefer the wrong speaker.
# "mess projection" goes on to mix the best of them, and to identify speakers.
#
# usage: tclsh8.6 projection.tcl CORPUS

package require Mess

# A speaker's audio files, also those in sub-folders such as LibriSpeech's chapters.
proc recordings {folder} {
    lsort [lsearch -all -inline -not [glob -directory $folder -types f * */*] *.txt]
}

foreach folder [lsort [glob -directory [lindex $argv 0] -types d *]] {
    lappend files [lindex [recordings $folder] 0]
}
set audio   [seg squeeze [form read -files $files -rate 8000]]
set spectra [seg select [form spectrum $audio] [seg detect $audio]]

foreach gamma {350 700 1400} {
    set data   [form project $spectra -gamma $gamma]
    set models [lmap x $data {gmm train $x -mix 20}]
    set counts [mx slice [gmm inefficiency [gmm beta $models $data]] -rows 0]
    set order  [lindex [mx get [mx argsort $counts -axis 1]] 0]
    puts "gamma $gamma, best first: [lmap place $order {expr {int($place) + 1}}]"
}
