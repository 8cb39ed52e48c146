# What the test files share.

package require tcltest 2.5
namespace import tcltest::*
configure {*}$argv
package require Mess
::mess::load_library

set project [file normalize [file join [file dirname [info script]] .. ..]]
set program [file normalize [file join $::mess::home .. .. .. bin mess]]

# The sanitizers need their own shell, and terabytes of address space.
testConstraint unsanitized [expr {![info exists tcl_platform(sanitized)]}]

# Scratch files go when their test file ends, and so do the journals of sweeps.
set env(XDG_CACHE_HOME) [file join [temporaryDirectory] [pid] cache]
proc ::tcltest::cleanupTestsHook {} {
    file delete -force [file join [temporaryDirectory] [pid]]
}

# Matches nested lists of numbers to within a tolerance.
proc near {expected actual {tolerance 1e-5}} {
    if {[string is double -strict $expected] && [string is double -strict $actual]} {
        return [expr {$expected == $actual || abs($expected - $actual) <= $tolerance}]
    }
    if {[llength $expected] != [llength $actual]} {
        return 0
    }
    if {$expected eq [lindex $expected 0] && $actual eq [lindex $actual 0]} {
        return [string equal $expected $actual]
    }
    expr {0 ni [lmap a $expected b $actual {near $a $b $tolerance}]}
}
customMatch near near

# Matches a number from the first expected one to the second.
customMatch between {apply {{range actual} {expr {[lindex $range 0] <= $actual && $actual <= [lindex $range 1]}}}}

# From now on, warnings go to the variable `warnings`.
proc collect_warnings {} {
    set ::warnings {}
    proc ::mess::progress::warn {message} {lappend ::warnings $message}
}

# The category and message of the error that a script raises.
proc failure {script} {
    if {![catch {uplevel 1 $script} message details]} {
        return "no error"
    }
    return "[lindex [dict get $details -errorcode] 1]: $message"
}

# Writes bytes to a scratch file, and returns its path.
proc scratch {name {bytes ""}} {
    set path [file join [temporaryDirectory] [pid] $name]
    file mkdir [file dirname $path]
    set channel [open $path wb]
    puts -nonewline $channel $bytes
    close $channel
    return $path
}

proc contents {path} {
    set channel [open $path rb]
    try {read $channel} finally {close $channel}
}

proc live {} {
    dict get [mess objects] count
}

# Waits until the cache trusts every file written so far. It trusts none that has only just changed.
proc await_cache {} {
    form write [mx random 800 1 -rate 8000] [set newest [scratch newest.wav]]
    set hits [dict get [mess cache] hits]
    while {[dict get [mess cache] hits] == $hits} {
        mess analyse [list $newest]
        after 5
    }
}

# The state of a process's first thread, and the ticks for which it has had a processor.
proc activity {process} {
    set fields [regsub {.*\) } [contents /proc/$process/task/$process/stat] ""]
    list [lindex $fields 0] [expr {[lindex $fields 11] + [lindex $fields 12]}]
}

# Waits until that thread is inside a long command: it has worked for five more ticks, or is blocked.
proc await_command {process} {
    set due [expr {[lindex [activity $process] 1] + 5}]
    while {[lassign [activity $process] state] < $due && $state ne "S"} {after 1}
}

# Synthetic speech at 8 kHz: syllables of coloured noise, with two resonances set by the speaker.
proc voice {speaker seed {seconds 2}} {
    expr {srand($seed + 1000 * $speaker + 1)}
    set low [expr {0.3 + 0.17 * $speaker}]
    set high [expr {2.5 - 0.13 * $speaker}]
    lassign {0 0} before earlier
    set samples {}
    for {set n 0} {$n < 8000 * $seconds} {incr n} {
        set pole [expr {1.9 * cos($n % 2400 < 800 ? $low : $high)}]
        set y [expr {$pole * $before - 0.9025 * $earlier + ($n % 2400 < 1600) * (rand() - 0.5)}]
        set earlier $before
        set before $y
        lappend samples [expr {0.03 * $y + 0.0005 * (rand() - 0.5)}]
    }
    mx new $samples -type float -rate 8000
}

# Synthetic speech at 8 kHz that passes for a voice: random syllables with a gliding pitch. The speaker
# sets the pitch, and how each of six vowels departs from the usual formants.
proc talker {speaker seed {seconds 4}} {
    expr {srand([zlib crc32 $speaker])}
    set pitch [expr {95 + 110 * rand()}]
    set vowels [lmap formants {{300 2200 2900} {450 1900 2600} {700 1200 2500} {500 900 2400} {330 950 2300} {550 1500 2500}} {
        lmap hertz $formants {expr {$hertz * (0.85 + 0.3 * rand())}}
    }]
    expr {srand([zlib crc32 "$speaker $seed"])}
    for {set samples 0} {$samples < 8000 * $seconds} {incr samples $length} {
        set length [expr {int(1000 + 800 * rand())}]
        set time [mx linspace 0 1 $length -rate 8000]
        set start [expr {$pitch * (0.9 + 0.3 * rand())}]
        set glide [expr {rand() < 0.5 ? -0.2 : 0.2}]
        set cycles [mx expr {floor(cumsum($start * (1 + $glide * ($time - 0.5))) / 8000)}]
        set sound [mx expr {($cycles - $cycles[t-1]) * sqrt(abs(sin(pi * $time)))}]
        foreach hertz [lindex $vowels [expr {int(6 * rand())}]] {
            set pole [expr {1.92 * cos(acos(-1) * $hertz * (0.96 + 0.08 * rand()) / 4000)}]
            set sound [form iir $sound [mx new 1] [mx new [list 1 [expr {-$pole}] 0.9216]]]
        }
        lappend parts [mx expr {0.06 * $sound / std($sound)}]
        if {rand() < 0.4} {
            lappend parts [mx zeros [set pause [expr {int(500 + 1000 * rand())}]] 1 -rate 8000]
            incr samples $pause
        }
    }
    form mix [mx cast [form cut [mx join {*}$parts] -to $seconds] float] -snr 40 -seed [expr {1000 * $speaker + $seed}]
}

# A scratch file of a talker in a simulated setting.
proc recorded {setting speaker seed {seconds 4}} {
    set audio [talker $speaker $seed $seconds]
    switch $setting {
        clipped {set audio [mx expr {clip($audio, -0.02, 0.02)}]}
        phone   {set audio [form channel $audio -handset carbon -snr 20]}
    }
    form write $audio [set file [scratch $setting/$speaker-$seed-$seconds.wav]]
    return $file
}

# A scratch folder with two 6 s recordings of each of twelve synthetic speakers: enough to train on.
proc small_corpus {name} {
    foreach speaker {0 1 2 3 4 5 6 7 8 9 10 11} {
        foreach take {0 1} {
            form write [talker $speaker $take 6] [set file [scratch $name/s$speaker/$take.wav]]
        }
    }
    file dirname [file dirname $file]
}

# A 16-bit WAV file's bytes, from interleaved samples.
proc wav {samples {channels 1} {rate 8000}} {
    set size [expr {2 * [llength $samples]}]
    binary format a4ia8issiissa4is* RIFF [expr {$size + 36}] "WAVEfmt " 16 1 $channels $rate \
        [expr {2 * $channels * $rate}] [expr {2 * $channels}] 16 data $size $samples
}

# Runs a program, and returns its exit status, standard output and standard error.
proc launch {args} {
    set errors [scratch stderr]
    set status 0
    if {[catch {exec {*}$args 2> $errors} output details]} {
        set status [lindex [dict get $details -errorcode] 2]
        regsub {\n?child process exited abnormally$} $output "" output
    }
    list $status $output [string trim [contents $errors]]
}
