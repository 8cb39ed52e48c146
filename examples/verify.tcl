# The thesis's experiment, block by block. In each speaker's folder the first file enrols and the
# rest are tests; all the enrolment speech also trains the background model. Unlike "mess run",
# this may test on the session that enrolled, which makes the error rates too low.
#
# usage: tclsh8.6 verify.tcl CORPUS

package require Mess

# A speaker's audio files, also those in sub-folders such as LibriSpeech's chapters.
proc recordings {folder} {
    lsort [lsearch -all -inline -not [glob -directory $folder -types f * */*] *.txt]
}

proc features {files} {
    set audio  [seg squeeze [form read -files $files -rate 8000]]
    set taps   [form design lowpass -cutoff 10 -taps 101 -rate 100]
    set smooth [form filter [form meansub [form fbank $audio]] $taps]
    set both   [form append $smooth [form delta $smooth]]
    return [seg select [form downsample $both 4] [seg detect $audio]]
}

foreach folder [lsort [glob -directory [lindex $argv 0] -types d *]] {
    lappend tests [lassign [features [recordings $folder]] first]
    lappend enrolments $first
}

set whiten     [lda whiten $enrolments]
set enrolments [lda apply $whiten $enrolments]
set ubm        [gmm train $enrolments -mix 16]
set models     [lmap x $enrolments {gmm adapt $ubm $x}]

set speaker 0
foreach own $tests {
    foreach scores [gmm score $ubm $models -each [lda apply $whiten $own]] {
        lappend targets [lindex $scores $speaker]
        lappend impostors {*}[lreplace $scores $speaker $speaker]
    }
    incr speaker
}

set trials [det new [mx new $targets] [mx new $impostors]]
puts [format "EER %.1f%%, MDE %.4f" [expr {100 * [det eer $trials]}] [det mde $trials]]
