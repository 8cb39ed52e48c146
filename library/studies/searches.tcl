# The thesis's studies that are plain searches over the options of the thesis system.

namespace eval ::mess::searches {
    namespace path ::mess::sweep

    # Chapter 2.
    proc compensation {} {
        dict create compensation [line {} channel {none mean rasta}]
    }

    # Section 4.4, from the defaults of Table 4.1: its front end is searched with 20 ms frames.
    proc parameters {} {
        set short {window 0.02}
        set sizes {20 64 128 256 512 1024}
        foreach triple {{1024 1024 1024} {1 1 1} {16 8 64} {16 16 16} {1024 1024 1} {1024 1 1024} {1 1024 1024}} {
            lassign $triple nu eta rho
            lappend confidences "nu $nu, eta $eta, rho $rho" [list adapt [list -weights $nu -means $eta -variances $rho]]
        }
        dict create \
            "window (s)"           [line {} window {0.012 0.02 0.032 0.064 0.128}] \
            "bands to 4 kHz"       [line $short divisions {8 12 16 24 32 48}] \
            "low cut-off (Hz)"     [line $short low {0 200 400 600}] \
            "high cut-off (Hz)"    [line $short high {2500 3000 3500 4000}] \
            "mean subtraction"     [line $short channel {none mean}] \
            "pre-emphasis"         [line $short preemphasis {0 0.97}] \
            "static or dynamic"    [line $short streams {C D}] \
            "EM iterations"        [line {} iterations {1 2 5 10 20}] \
            "epsilon"              [line {} epsilon {0.002 0.2 2 20}] \
            "N-best"               [line {} nbest {1 2 5 20}] \
            "MAP confidences"      $confidences \
            "components (C)"       [line {} mix $sizes] \
            "components (C, D)"    [line {streams {C D}} mix $sizes]
    }

    # Sections 5.2 and 5.3.
    proc cutoffs {} {
        foreach low {0.025 0.0625 0.125 0.25 0.5 1 2} {
            lappend to_50 $low [list modulations [list $low 50]]
            lappend to_8  $low [list modulations [list $low 8]]
        }
        foreach high {2 4 8 10 16 32 50} {
            lappend lowpass $high [list modulations [list 0.025 $high]]
        }
        dict create \
            "high-pass cut-off (Hz), up to 50 Hz"  $to_50 \
            "high-pass cut-off (Hz), up to 8 Hz"   $to_8 \
            "low-pass cut-off (Hz), from 0.025 Hz" $lowpass \
            filter {none {} MS {filters MS} RASTA {filters RASTA} MS+LP10 {filters {MS LP10}}}
    }

    # Section 5.4: Fig. 5.9 to 5.11.
    proc dynamics {} {
        set first {A {streams A} "A, B(1,5)" {streams {A B}} "A', B'(1,5)" {streams {A B} step 4}}
        foreach static {C A} {
            foreach span {3 5 9 17 33} {
                lappend first "$static, D(1,$span)" [list streams [list $static D] span $span]
            }
        }
        foreach span {5 9 17 33} {
            lappend second "A, D(2,$span)" [list streams {A D} order 2 span $span]
        }
        dict create "first-order features" $first "second-order features" $second \
            "components (C, D)" [line {streams {C D}} mix {256 512 1024}] \
            "components (A, B)" [line {streams {A B}} mix {256 512 1024}]
    }

    # The proc of that name returns the searches. Those named in `detailed` are also tabulated list by list.
    proc define {name title summary {detailed {}} {takes_system 0}} {
        ::mess::study::define [list $name corpus] $summary [concat {
            {-only list "" "the searches to run, as glob patterns (default: all)"}
        } [lrange [::mess::experiment::system_options thesis] [expr {!$takes_system}] end] $::mess::journal::options] [list ::mess::searches::study $title $name $detailed]
    }

    proc study {title plan detailed corpus options} {
        if {[dict exists $options -system]} {
            set options [::mess::modulation::with_filter $options]
        }
        set options [dict merge {-system thesis} $options]
        set searches [$plan]
        set patterns [dict get $options -only]
        foreach pattern $patterns {
            if {![llength [dict keys $searches $pattern]]} {
                ::mess::fail VALUE "\"$pattern\" in -only matches no search: there are [join [dict keys $searches] {; }]"
            }
        }
        if {[llength $patterns]} {
            set searches [dict filter $searches key {*}$patterns]
        }
        set searches [dict map {axis search} $searches {
            dict map {value point} $search {dict merge [dict get $options -set] $point}
        }]
        ::mess::experiment::with experiment $corpus $options {
            set report [dict replace [searches $experiment [dict get $options -system] $searches $options] title $title]
        }
        dict for {axis results} [dict filter [dict get $report results] key {*}$detailed] {
            dict set report tables "EER % of each list, by $axis" [table_by_list trials $results]
        }
        return $report
    }

    define compensation "Mean subtraction and RASTA (thesis 2.5.4)" \
        "No filter against mean subtraction against RASTA." compensation
    define parameters "Parameter searches (thesis 4.4)" "Line searches of the front end and the models."
    define cutoffs "High-pass and low-pass filtering (thesis 5.2 and 5.3)" \
        "Sweeps of the modulation cut-offs." filter 1
    define dynamics "Static and dynamic features (thesis 5.4)" \
        "Combinations of static and dynamic features, and model sizes."
}
