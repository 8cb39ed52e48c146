# Error rates of scored trials, as a dict and as a report.

namespace eval ::mess::results {
    # If each model's sex is known and both sexes have both kinds of trial, adds the mean of their
    # errors (thesis A.1).
    proc measure {trials {sexes {}}} {
        set result [dict merge [dict filter [mess info $trials] key targets impostors] [det average $trials]]
        dict set result trials $trials
        if {![catch {det split $trials -models $sexes} halves] && [dict size $halves] == 2} {
            set means [det average [dict values $halves]]
            dict set result eer_by_sex [dict get $means eer]
            dict set result mde_by_sex [dict get $means mde]
        }
        return $result
    }

    variable columns {
        targets    targets        %.0f 1
        impostors  impostors      %.0f 1
        eer        "EER %"        %.2f 100
        mde        MDE            %.4f 1
        mindcf     minDCF         %.3f 1
        actdcf     actDCF         %.3f 1
        cllr       Cllr           %.3f 1
        mincllr    minCllr        %.3f 1
        eer_by_sex "EER % by sex" %.2f 100
        mde_by_sex "MDE by sex"   %.4f 1
    }

    # From a dict of results by trial list: a table with a row for each, and their DET curves.
    proc report {results {settings {}}} {
        variable columns
        if {[catch {dict for {- result} $results {dict get $result eer}}]} {
            ::mess::fail ARGS "expected a report, or the result of \"mess run\""
        }
        set headings trials
        set rows [dict map {name -} $results {list $name}]
        foreach {key heading format scale} $columns {
            set known [dict filter $results script {- result} {dict exists $result $key}]
            if {![dict size $known]} continue
            lappend headings $heading
            foreach name [dict keys $results] {
                set cell -
                if {[dict exists $known $name]} {
                    set cell [format $format [expr {$scale * [dict get $known $name $key]}]]
                }
                dict lappend rows $name $cell
            }
        }
        set curves [dict map {name result} $results {
            if {![dict exists $result trials]} continue
            dict get $result trials
        }]
        dict create title "" settings $settings \
            notes [concat [simulation_notes [dict keys $results]] [::mess::sources::unreadable_notes [dict values $results]]] \
            tables [list "" [dict create columns $headings rows [dict values $rows]]] \
            figures [list [dict create kind det title "Detection error trade-off" series $curves]]
    }

    proc simulation_notes {names} {
        if {[lsearch $names *simulated*] >= 0} {
            list "Where a name says \"simulated\", the tests went through simulated channels, not real ones."
        }
    }

    # A list's condition is its name without "trials" and without a duration such as 30s.
    proc condition_of {name} {
        set words [lsearch -all -inline -not -regexp [split $name -_.] {^(trials|\d+s|)$}]
        if {[llength $words]} {join $words -} else {return all}
    }

    # A dict from each condition to the mean of a measure over its lists.
    proc by_condition {results measure} {
        set values {}
        dict for {name result} $results {
            dict lappend values [condition_of $name] [dict get $result $measure]
        }
        dict map {- all} $values {expr {[tcl::mathop::+ {*}$all] / double([llength $all])}}
    }

    # The key may be a corpus, since one that is split by rule has no file of its trials.
    proc evaluate {scores key options} {
        if {![file isdirectory $key]} {
            return [dict create [regsub {^\./} [file tail $key] ""] [measure [det read $scores $key]]]
        }
        # No audio is read, so no command is run.
        set corpus [::mess::corpus::read $key {-commands 1}]
        if {![dict size [dict get $corpus trials]]} {
            ::mess::fail ARGS "\"$key\" has an index but no key, and so gives no error rates"
        }
        set sheet [det sheet $scores]
        dict map {- trials} [dict get $corpus trials] {measure [det join $sheet $trials] [dict get $corpus sexes]}
    }
}

::mess::options::define {eval scores key} "The error rates of a score file against a trial list, or a corpus's." \
    [list $::mess::memory::option] ::mess::results::evaluate
