# How long each command goes on after a cancel, on synthetic input.
#
#     tclsh8.6 tests/bench/cancel.tcl ?PATTERN?
#
# The delay is the calling thread's processor time, so other load on the machine does not count.
# Inputs are just under the size from which a command runs on a thread that can be abandoned, which is
# the worst case. The exit status is 1 if a delay was over 100 ms.

source [file join [file dirname [info script]] common.tcl]
package require Thread
lassign [concat $argv *] pattern
mess threads 1

# Milliseconds that the first thread has run.
set clock {{} {
    set channel [open /proc/self/task/[pid]/schedstat]
    try {expr {[lindex [read $channel] 0] / 1e6}} finally {close $channel}
}}
set canceller [thread::create]

# Cancels the script once it has had that many milliseconds, or has spent 100 waiting for a worker.
proc delay {script moment} {
    tsv::set cancel running 1
    thread::send -async $::canceller [list apply {{victim clock due} {
        for {set idle 0; set now 0} {[tsv::get cancel running] && $now < $due && $idle < 100} {after 1} {
            set before $now
            set now [apply $clock]
            incr idle [expr {$now - $before < 0.05 && [llength [glob /proc/self/task/*]] > $::usual}]
        }
        tsv::lock cancel {
            if {[tsv::get cancel running]} {thread::cancel $victim}
        }
        return $now
    }} [thread::id] $::clock [expr {[apply $::clock] + $moment}]] ::asked
    set code [catch {uplevel #0 $script; tsv::set cancel running 0; after 2} message details]
    set end [apply $::clock]
    tsv::set cancel running 0
    while {[catch {vwait ::asked}]} {}
    # What was abandoned must end before the next measurement.
    while {[llength [glob /proc/self/task/*]] > $::usual} {after 5}
    if {$code && [lindex [dict get $details -errorcode] 1] ne "CANCEL"} {
        error "$script: $message"
    }
    list $code [expr {$code ? $end - $::asked : 0}]
}

set folder [exec mktemp -d]
set audio [mx random 4000000 1 -type float -rate 8000]
set x [mx random 100000 38 -type float -rate 100]
set mask [mx expr {[mx slice $x -cols 0] > 0.5}]
set labels [mx expr {floor(10 * [mx slice $x -cols 0])}]
set wide [mx random 1500 1000 -type float]
set square [mx add [mx cov [mx random 600 500]] [mx identity 500]]
set some [mx slice $x -rows 0:1999]
set ubm [gmm train $some -mix 256 -iterations 1]
set codebook [gvq new [gmm get $ubm means]]
set statistics [lrepeat 300 [gmm baumwelch $ubm $some]]
set subspace [gmm subspace $ubm [lrange $statistics 0 1] -rank 50 -iterations 0]
set classes [lmap n [mx get [mx range 0 1500]] {expr {int($n) % 100}}]
set scores [mx random 1000000 1]
set trials [det new $scores $scores]
set names [mx get [mx range 0 1000]]
set key [det pair $names $names $names]
set rows [mx get [mx slice $wide -rows 0:999]]
set sheet [det sheet]
det record $sheet $names $names $rows
set named [det join $sheet $key]
form write $audio $folder/a.flac
foreach extension {npy csv} {mx write $x $folder/x.$extension}
mess save $named $folder/trials.mess
det write $sheet $folder/scores
set long [form design lowpass -taps 1000001 -rate 8000]

foreach {template verbs} {
    {mx % $x} {get format transpose sum cumsum mean var std cov corr min max argmin argmax sort argsort median histogram rfft}
    {mx % $audio} {get find cumsum sort argsort median rfft}
    {mx % $x $x} {add sub mul div join}
    {mx % $square} {inverse pinv det logdet rank cholesky qr eig svd}
    {mx % $square $square} {prod solve lstsq}
    {mx % $audio 0} {fft ifft}
    {mx % 100000000 1 -type float} {zeros ones random}
    {form % $audio} {spectrum fbank cepstrum mfcc lpc plp times channel cut meansub rasta warp}
    {form % $x} {meansub rasta delta median minimum maximum warp stack modulation}
    {seg % $audio} {detect levels voice squeeze smooth segments}
    {lda % $wide} {whiten pca statistics normalise}
    {lda % $wide -classes $classes} {train wccn plda nap}
    {gvq % $codebook $x} {encode distortion score statistics}
    {gmm % $ubm $x} {adapt confidence baumwelch beta likelihood posteriors nbest statistics}
    {gmm % $ubm [lrepeat 100 $ubm] $x} {score identify trace}
    {gmm % $subspace $statistics} {ivector compensate}
    {det % $trials} {eer mde mindcf cllr mincllr points scores actdcf calibrate}
    {det % $named} {iderror confusion targets}
    {det % $wide $wide} {new znorm tnorm}
} {
    lappend scripts {*}[lmap verb $verbs {string map [list % $verb] $template}]
}
lappend scripts {*}{
    {mx new $rows} {mx range 0 50000000} {mx linspace 0 1 50000000} {mx identity 7000} {mx tile $x 25 1}
    {mx expr {sin($x) ** cos($x)}} {mx quantile $audio 0.3} {mx conv $audio $long} {mx select $x $mask}
    {mx read $folder/x.npy} {mx read $folder/x.csv} {mx write $x $folder/y.npy} {mx write $x $folder/y.csv}
    {form read $folder/a.flac} {form write $audio $folder/b.flac} {form resample $audio 96000} {form mix $audio -snr 9}
    {form design lowpass -taps 5000001} {form design bandpass -cutoff {0.025 8}} {form response $long}
    {form filter $audio $long} {form iir $audio [mx ones 99 1] [mx new 1]} {form meansub $x -variance 1 -span 301}
    {form delay $audio $audio} {form resynthesise $audio [form fbank $audio]} {form recurse {0.9 * y[t-1] + $audio[t]} -from 0}
    {seg select $x $mask} {lda filters $x -labels $labels} {lda cosine $wide $wide} {gvq train $x} {gmm train $x}
    {gmm sample $ubm 1000000} {gmm subspace $ubm $statistics -rank 50} {gmm linear $ubm $statistics $statistics}
    {det pair $names $names $names} {det record [det sheet] $names $names $rows} {det join $sheet $key} {det groups $key}
    {det write $sheet $folder/copy} {det mcnemar $named $named} {det interval $named eer}
    {mess save $named $folder/copy} {mess load $folder/trials.mess}
}

set usual [llength [glob /proc/self/task/*]]
thread::send $canceller [list set usual $usual]
set missed 0
try {
    foreach script [lsearch -all -inline $scripts $pattern] {
        set worst 0
        foreach moment {3 40 200} {
            lassign [delay $script $moment] cancelled time
            set worst [expr {max($worst, $time)}]
            if {!$cancelled || $time > 100} break
        }
        puts [format "%5.0f ms  %s" $worst $script]
        incr missed [expr {$worst > 100}]
    }
} finally {
    file delete -force $folder
}
exit [expr {$missed > 0}]
