# Whether one system really beats another: the layout of the thesis's Table C.2, with intervals.

namespace eval ::mess::compare {
    # A report from the results of two systems on the same trial lists.
    proc report {a b options} {
        set alpha [dict get $options -alpha]
        set costs [costs $a $options]
        set rows {}
        set curves {}
        foreach {measure heading} {eer "EER %" mde "MDE x 100"} {
            dict for {list result} $a {
                if {![dict exists $b $list trials]} {
                    ::mess::fail VALUE "the second system has no scored trials for \"$list\""
                }
                set both [list [dict get $result trials] [dict get $b $list trials]]
                lappend rows [list $heading $list {*}[row $measure {*}$both $alpha $costs]]
                lappend by_row [list [::mess::remarks::pooled [list $result [dict get $b $list]] tcl::mathfunc::max]]
                dict set curves $list [list A [lindex $both 0] B [lindex $both 1]]
            }
        }
        set columns {error trials d_fr d_fa "% RR" E_A E_B k_n k_m "95% interval of E_B - E_A"}
        ::mess::results::with_remarks [dict create tables [list "" [::mess::results::qualified [dict create columns $columns rows $rows] $by_row $costs]] \
            figures [lmap {list series} $curves {dict create kind det title $list series $series costs $costs}] \
            notes [list \
                "d_fr, d_fa: + where A makes fewer misses or false alarms, and - where more, by McNemar's test at $alpha." \
                "% RR: A's relative reduction of the error. k_n, k_m: target and impostor trials that only one got wrong." \
                "McNemar's test takes trials as independent; the interval resamples speakers, and is the safer guide." \
                {*}[lmap name {A B} results [list $a $b] {
                    if {![dict exists [::mess::remarks::pooled [dict values $results]] reversed]} continue
                    string cat "The sign that looks reversed is that of $name."
                }] \
                {*}[::mess::results::simulation_notes [dict keys $a]]]] [concat {*}$by_row]
    }

    # A test needs one threshold, and so one prior.
    proc costs {results options} {
        ::mess::costs::first [::mess::costs::from $options [::mess::costs::of [lindex $results 1]]]
    }

    proc row {measure a b alpha costs} {
        set test [det mcnemar $a $b -at $measure {*}$costs]
        dict with test {}
        set errors [lmap trials [list $a $b] {dict get [det average $trials {*}$costs] $measure}]
        lassign $errors ours theirs
        list [sign $p_miss $alpha $n01 $n10] [sign $p_fa $alpha $m01 $m10] \
            [if {$theirs > 0} {format %.1f [expr {100 * (1 - $ours / $theirs)}]}] \
            {*}[percents $errors] [expr {$n01 + $n10}] [expr {$m01 + $m10}] \
            [join [percents [det interval $b $measure -against $a {*}$costs]] " to "]
    }

    proc sign {p alpha only_b_wrong only_a_wrong} {
        expr {$p >= $alpha ? "" : $only_b_wrong > $only_a_wrong ? "+" : "-"}
    }

    proc percents {fractions} {
        lmap fraction $fractions {format %.2f [expr {100 * $fraction}]}
    }

    variable options [list {-alpha x 0.02 "the significance level of McNemar's test"} {*}$::mess::costs::options]

    proc check {options} {
        ::mess::costs::from $options
        set alpha [dict get $options -alpha]
        if {![string is double -strict $alpha] || !($alpha > 0 && $alpha < 1)} {
            ::mess::fail VALUE "-alpha must be above 0 and below 1, not \"$alpha\""
        }
    }

    # A score file must never be run as a system.
    proc is_scores {name} {
        expr {$name ni [::mess::recipe::builtin] && ![string match -nocase *.tcl $name] &&
            [file isfile [::mess::files::path $name]]}
    }

    # Two systems to run on a corpus, two score files for a key or corpus, or two results in hand.
    proc run {a b where options} {
        check $options
        set for_runs [dict filter [dict filter $options key -seta -setb {*}$::mess::experiment::corpus_flags] value ?*]
        set skips [dict filter $for_runs key -skip-unreadable]
        set has_files [expr {[file isfile $where] || [file isdirectory $where] && ([is_scores $a] || [is_scores $b])}]
        if {$has_files} {
            dict unset for_runs -skip-unreadable
        }
        if {[dict size $for_runs] && ($where eq "" || $has_files)} {
            ::mess::fail ARGS "[lindex $for_runs 0] needs two systems and a corpus: it cannot change scores already made"
        }
        if {$where eq ""} {
            if {[catch {dict for {- result} $a {dict get $result trials}; dict size $b}]} {
                ::mess::fail ARGS "expected two results of \"mess run\", or else a corpus or key after the two\
                    systems or score files"
            }
            return [dict replace [report $a $b $options] title "A against B"]
        }
        if {$has_files} {
            set settings [list key $where]
            set results [lmap scores [list $a $b] {mess eval $scores $where {*}$skips}]
        } else {
            ::mess::experiment::with experiment $where $options {
                set settings [$experiment settings]
                set runs [list $a [dict get $options -seta] $b [dict get $options -setb]]
                foreach {system values} $runs {
                    ::mess::system::check [::mess::recipe::new $system $values]
                }
                set results [lmap {system values} $runs {$experiment try -system $system -set $values}]
                lassign [lmap {system values} $runs {string trim "$system $values"}] a b
            }
        }
        dict replace [report {*}$results $options] title "A: $a, against B: $b" settings $settings
    }

    ::mess::study::define {compare a b ?corpus?} "Tells whether one system really beats another." [concat {
        {-seta dict "" "values for the options of system A"}
        {-setb dict "" "values for the options of system B"}
    } $options $::mess::experiment::corpus_options] ::mess::compare::run Experiments
}
