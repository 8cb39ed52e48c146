# The lab's worker: a process that keeps one experiment open. It reads the corpus and options, and
# then requests, each a serial number and a system's text. A newer request stops the one in hand.

# Started from wish, it would have a window.
catch {wm withdraw .}
source -encoding utf-8 [file join [file dirname [info script]] load.tcl]

namespace eval ::mess::lab {
    variable newest {}

    # Takes in all the requests that have come, after waiting for one if asked to.
    proc listen {wait} {
        variable newest
        chan configure stdin -blocking $wait
        while {[gets stdin line] >= 0} {
            set newest [unpack $line]
            chan configure stdin -blocking 0
        }
        if {[eof stdin]} exit
    }

    proc reply {args} {
        if {[catch {send stdout {*}$args}]} exit
    }

    proc progress {subject stage {done 0} {total 0}} {
        variable newest
        listen 0
        if {$subject ne "baseline" && [llength $newest]} {
            throw {MESS STALE} "there is a newer setting"
        }
        reply progress $subject $stage $done $total
    }

    # The middle band of the first test that has speech.
    proc sample {experiment options} {
        set front [dict create -analysis fbank -detector {} -squeeze {} -rate 8000 -channel [dict get $options -channel]]
        foreach source [$experiment sources test] {
            lassign [::mess::analysis::analyse [list $source] $front] energies speech
            set file [::mess::sources::origin $source]
            if {[mx get [mx sum $speech]] > 0} {
                return [dict create file $file energies [mx slice [lindex $energies 0] -cols 9] speech [lindex $speech 0]]
            }
        }
    }

    proc results {experiment options subject args} {
        $experiment try {*}[dict filter $options key -system -set -lists] -progress [list [namespace current]::progress $subject] {*}$args
    }

    proc verdict {results baseline} {
        try {
            dict get [mess compare $results $baseline -names {"this setting" "the baseline"}] verdict
        } trap {MESS VALUE} {} {
            # One speaker cannot be resampled.
        }
    }

    proc curves {results} {
        dict map {name result} $results {list [dict get $result trials] [::mess::remarks::brief [list $result]]}
    }

    proc serve {} {
        variable newest
        lassign [unpack [gets stdin]] corpus options threads
        mess threads $threads
        while 1 {
            listen [expr {![llength $newest]}]
            lassign $newest serial script
            try {
                if {![info exists experiment]} {
                    set experiment [::mess::experiment::open $corpus [dict filter $options key {*}$::mess::experiment::corpus_flags]]
                }
                if {![info exists baseline]} {
                    reply sample [sample $experiment $options]
                    reply baseline [curves [set baseline [results $experiment $options baseline]]]
                    continue
                }
                set newest {}
                set results [results $experiment $options "this setting" -system baseline -script $script]
                reply result $serial [curves $results] [verdict $results $baseline]
            } trap {MESS STALE} {} {
                continue
            } on error message {
                reply failure $serial $message
                if {[lindex $newest 0] eq $serial} {
                    set newest {}
                }
            }
        }
    }
}

::mess::lab::serve
