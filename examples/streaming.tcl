# A sequential decision (thesis 1.1): listen to a claimant a tenth of a second at a time, and stop
# as soon as the evidence passes one of two thresholds. In each speaker's folder the first file
# enrols, and the last claims to be the first speaker.
#
# usage: tclsh8.6 streaming.tcl CORPUS

package require Mess

# Wald's thresholds for 1% of false alarms and 1% of misses. They hold for independent frames, which
# these are not, so that a frame counts for only a tenth. Set that share on trials of your own.
set accept [expr {log(0.99 / 0.01)}]
set reject [expr {log(0.01 / 0.99)}]
set share  0.1

# A speaker's audio files, also those in sub-folders such as LibriSpeech's chapters.
proc recordings {folder} {
    lsort [lsearch -all -inline -not [glob -directory $folder -types f * */*] *.txt]
}

proc features {files} {
    set audio  [form read -files $files -rate 8000]
    set smooth [form rasta [form mfcc $audio]]
    return [seg select [form append $smooth [form delta $smooth]] [seg detect $audio]]
}

# The same front end, chunk by chunk.
proc decide {audio background model} {
    set mfcc   [form stream:mfcc -rate 8000]
    set rasta  [form stream:rasta]
    set delta  [form stream:delta]
    set append [form stream:append]
    set detect [seg stream:detect -rate 8000]
    set select [seg stream:select]
    set score  [gmm stream:score $background $model]

    set samples [lindex [mx size $audio] 0]
    for {set heard 800} {1} {incr heard 800} {
        set chunk  [mx slice $audio -rows [expr {$heard - 800}]:[expr {$heard - 1}]]
        set last   [expr {$heard >= $samples}]
        set smooth [form feed $rasta [form feed $mfcc $chunk]]
        set both   [form feed $append $smooth [form feed $delta $smooth -flush $last]]
        set speech [form feed $select $both [form feed $detect $chunk -flush $last] -flush $last]
        set mean   [gmm feed $score $speech]

        set evidence [expr {$::share * $mean * [dict get [mess info $score] frames]}]
        set verdict  [expr {$evidence >= $::accept ? "accept" : $evidence <= $::reject ? "reject" : "undecided"}]
        if {$verdict ne "undecided" || $last} {
            return [format "%s after %.1f s" $verdict [expr {min($heard, $samples) / 8000.0}]]
        }
    }
}

set folders    [lsort [glob -directory [lindex $argv 0] -types d *]]
set files      [lmap folder $folders {recordings $folder}]
set enrolments [features [lmap own $files {lindex $own 0}]]
set background [gmm train $enrolments -mix 16]
set model      [gmm adapt $background [lindex $enrolments 0]]

foreach folder $folders own $files {
    set verdict [decide [form read [lindex $own end] -rate 8000] $background $model]
    puts "[file tail $folder] claims to be [file tail [lindex $folders 0]]: $verdict"
}
