# Error rates of scored trials, as a dict and as a report.

namespace eval ::mess::results {
    # The score of a trial that has no speech to judge: below any threshold, yet a plain number. As a
    # log-likelihood ratio it must also leave Cllr readable.
    variable rejected -1e30 rejected_ratio -30

    # If each model's sex is known and both sexes have both kinds of trial, adds the mean of their
    # errors (thesis A.1).
    proc measure {trials sexes costs} {
        set result [dict merge [dict filter [mess info $trials] key targets impostors] [average $trials $costs]]
        dict set result trials $trials
        if {![catch {det split $trials -models $sexes} halves] && [dict size $halves] == 2} {
            set means [average [dict values $halves] $costs]
            dict set result eer_by_sex [dict get $means eer]
            dict set result mde_by_sex [dict get $means mde]
        }
        dict set result costs $costs
        set rejected [count_rejected $trials]
        # Many rejections would explain such an EER too.
        set reversed [expr {[dict get $result eer] > 0.5 && 4 * $rejected < [size $result]}]
        dict merge $result [dict filter [list rejected $rejected reversed $reversed] value {[1-9]*}]
    }

    proc size {counts} {
        expr {[dict get $counts targets] + [dict get $counts impostors]}
    }

    proc average {conditions costs} {
        set each [lmap point [::mess::costs::points $costs] {det average $conditions {*}$point}]
        dict map {measure -} [lindex $each 0] {mean [lmap figures $each {dict get $figures $measure}]}
    }

    proc calibrated {trials costs} {
        dict create cllr [det cllr $trials] mincllr [det mincllr $trials] \
            actdcf [mean [lmap point [::mess::costs::points $costs] {det actdcf $trials {*}$point}]]
    }

    proc percents {fractions} {
        lmap fraction $fractions {format %.2f [expr {100 * $fraction}]}
    }

    # It pins no handle, as a look at the text would.
    proc is_results {value} {
        expr {![catch {mess info $value}] || ![catch {dict for {- result} $value {dict get $result eer}}] && [dict size $value]}
    }

    # Results by trial list, each with its trials. Plain trials are taken as one list.
    proc require {value} {
        if {![catch {mess info $value}]} {
            return [dict create trials [measure $value {} $::mess::costs::usual]]
        }
        if {[catch {dict for {- result} $value {dict get $result trials}}] || ![dict size $value]} {
            ::mess::fail ARGS "expected the results of \"mess run\", \"try\" or \"mess eval\", or scored trials"
        }
        return $value
    }

    # Score files that carry their labels give lists that are named after each file, and get one name here.
    proc aligned {systems} {
        if {[lsort -unique [lmap results $systems {dict size $results}]] ne "1"} {
            return $systems
        }
        lmap results $systems {dict create [lindex $systems 0 0] [lindex $results 1]}
    }

    # The result of each system on that trial list.
    proc of_list {systems name} {
        lmap results $systems {
            if {![dict exists $results $name]} {
                ::mess::fail VALUE "one of the systems has no scored trials for \"$name\""
            }
            dict get $results $name
        }
    }

    proc export {results file options} {
        set results [require $results]
        dict for {- result} $results {
            if {![dict exists $result origin settings scores]} continue
            foreach source [dict values [dict filter [dict get $result origin settings] key scores key]] {
                if {[::mess::library same $source $file]} {
                    ::mess::fail ARGS "the output would replace \"$source\", which these results come from: choose another name"
                }
            }
        }
        det export [dict map {- result} $results {dict get $result trials}] $file \
            -conditions [dict map {name -} $results {condition_of $name}]
    }

    proc mean {values} {
        expr {[tcl::mathop::+ {*}$values] / double([llength $values])}
    }

    # The trials with the score for no speech. Among whole numbers, -30 is a score like any other.
    proc count_rejected {trials} {
        set x [mx join {*}[det scores $trials]]
        expr {int([mx at [mx expr {
            sum($x == $::mess::results::rejected) + sum($x == $::mess::results::rejected_ratio) * max($x != round($x))
        }] 0 0])}
    }

    # A key's trials may lack scores only if the remarks say that there were unreadable recordings.
    proc of_sheet {sheet key sexes costs remarks {partial 0}} {
        set trials [det join $sheet $key -partial [expr {$partial || [dict exists $remarks unreadable]}]]
        set result [dict merge [measure $trials $sexes $costs] $remarks [dict filter [mess info $key] key unscored]]
        if {[set missing [expr {[size [mess info $key]] - [size $result]}]]} {
            dict set result left_out $missing
        }
        return $result
    }

    # Adds columns to a table, for the costs and the remarks. Each of its rows has a list of results.
    proc qualified {table by_row {costs {}}} {
        set all {}
        foreach results $by_row {
            lappend all {*}$results  ;# concat would pin their trials
        }
        set costs [::mess::costs::columns [if {[dict size $costs]} {set costs} else {::mess::costs::of [lindex $all 0]}]]
        set none [dict map {heading -} [::mess::remarks::counts $all] {expr 0}]
        set qualifiers [list {*}[dict keys $costs] {*}[dict keys $none]]
        dict replace $table columns [list {*}[dict get $table columns] {*}$qualifiers] qualifiers $qualifiers \
            rows [lmap row [dict get $table rows] results $by_row {
                list {*}$row {*}[dict values $costs] {*}[dict values [dict merge $none [::mess::remarks::counts $results]]]
            }]
    }

    # Adds the remarks of these results to a report's notes and figures.
    proc with_remarks {report results} {
        dict set report notes [list {*}[::mess::remarks::notes $results] {*}[dict get $report notes]]
        dict set report figures [::mess::remarks::on_figures [dict get $report figures] $results]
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
    proc report {results} {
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
                set cell ""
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
        set systems [list "" $results]
        set results [dict values $results]
        set costs [::mess::costs::of [lindex $results 0]]
        if {[llength [dict get $costs -prior]] > 1} {
            set headings [string map {DCF Cprimary} $headings]
        }
        with_remarks [dict create title "" settings {} systems $systems notes [simulation_notes [dict keys $rows]] \
            tables [list "" [qualified [dict create columns $headings rows [dict values $rows]] [lmap result $results {list $result}]]] \
            figures [list [dict create kind det title "Detection error trade-off" series $curves costs [::mess::costs::first $costs]]]] $results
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

    # A dict from each condition to the results of its lists.
    proc grouped {results} {
        set groups {}
        dict for {name result} $results {
            dict set groups [condition_of $name] $name $result
        }
        return $groups
    }

    # A dict from each condition to the mean of a measure over its lists.
    proc by_condition {results measure} {
        dict map {- own} [grouped $results] {mean [::mess::dicts::each $measure [dict values $own]]}
    }
}

::mess::library define {export results file} "Writes every trial as CSV, with its label, speakers, duration and condition." {
} ::mess::results::export -files file
