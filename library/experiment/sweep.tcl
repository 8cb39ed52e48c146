# Grid and line searches over a system's options, as reports.

namespace eval ::mess::sweep {
    # Every combination of the values.
    proc grid {over} {
        set points [list {}]
        dict for {name values} $over {
            set points [concat {*}[lmap point $points {lmap value $values {dict replace $point $name $value}}]]
        }
        return $points
    }

    # A table with a row for each label: the EER and MDE of its results, by condition.
    proc table {headings labels results} {
        set conditions [dict keys [::mess::results::by_condition [lindex $results 0] eer]]
        set columns $headings
        foreach heading {"EER %" MDE} {
            lappend columns {*}[lmap condition $conditions {string cat "$heading " $condition}]
        }
        if {[llength [set doubts [doubts $results]]]} {
            lappend columns "mean EER %" from to "like the best"
        }
        ::mess::results::qualified [dict create codes {"like the best" {yes 1 no 0}} columns $columns rows [lmap row $labels result $results doubt $doubts {
            foreach {measure format scale} {eer %.2f 100 mde %.4f 1} {
                dict for {- value} [::mess::results::by_condition $result $measure] {
                    lappend row [format $format [expr {$scale * $value}]]
                }
            }
            list {*}$row {*}$doubt
        }]] [lmap result $results {dict values $result}]
    }

    # For each of the results: its mean EER with an interval, and whether it cannot be told from the lowest.
    proc doubts {results} {
        if {![dict exists [lindex $results 0 1] draws]} return
        set estimates [lmap result $results {::mess::verdict::estimate $result}]
        set best [lindex $estimates [::mess::verdict::lowest $estimates]]
        lmap estimate $estimates {
            list {*}[::mess::results::percents [list [dict get $estimate eer] {*}[::mess::verdict::interval $estimate]]] \
                [expr {[::mess::verdict::is_clear [::mess::verdict::difference $best $estimate]] ? "no" : "yes"}]
        }
    }

    proc without_draws {results} {
        dict map {- result} $results {dict remove $result draws speakers}
    }

    # A table with the EER of every trial list, from a dict of results by name.
    proc table_by_list {heading results} {
        set rows [lmap list [dict keys [lindex $results 1]] {
            list $list {*}[lmap result [dict values $results] {
                format %.2f [expr {100 * [dict get $result $list eer]}]
            }]
        }]
        ::mess::results::qualified [dict create columns [list $heading {*}[dict keys $results]] rows $rows] \
            [lmap list [dict keys [lindex $results 1]] {
                set each [lmap result [dict values $results] {dict get $result $list}]
                list [dict replace [::mess::remarks::pooled $each tcl::mathfunc::max] costs [::mess::costs::of [lindex $each 0]]]
            }]
    }

    # The EER against the values, for each condition and each curve in a dict from names to results.
    # Values that are all numbers give lines, and others bars.
    proc figure {xlabel values curves} {
        set series {}
        dict for {name results} $curves {
            foreach result $results {
                dict for {condition eer} [::mess::results::by_condition $result eer] {
                    dict lappend series [string trim "$condition $name"] [expr {100 * $eer}]
                }
            }
        }
        set figure [dict create title "Equal error rate by $xlabel" xlabel $xlabel ylabel "EER (%)"]
        if {0 in [lmap value $values {string is double -strict $value}]} {
            return [dict replace $figure kind bars labels $values series $series]
        }
        set least [tcl::mathfunc::min {*}$values]
        dict replace $figure kind lines series [dict map {- eers} $series {dict create x $values y $eers}] \
            xlog [expr {$least > 0 && [tcl::mathfunc::max {*}$values] >= 16 * $least}]
    }

    # A report with a table and a figure for each search. A search is an axis label, and a dict from
    # each value on that axis to its point. All are measured together, so a shared point runs once.
    proc searches {experiment system searches options} {
        set points [concat {*}[lmap search [dict values $searches] {dict values $search}]]
        set results [::mess::journal::measure $experiment $system $points $options]
        set report [new_report $experiment $system $options $results]
        set all $results
        dict for {axis search} $searches {
            set own [lrange $results 0 [dict size $search]-1]
            set results [lrange $results [dict size $search] end]
            dict set report tables "By $axis" [table [list $axis] [lmap value [dict keys $search] {list $value}] $own]
            dict lappend report figures [figure $axis [dict keys $search] [list "" $own]]
            dict set report results $axis [concat {*}[lmap value [dict keys $search] result $own {list $value [without_draws $result]}]]
        }
        with_remarks $report $all
    }

    proc with_remarks {report results} {
        ::mess::results::with_remarks $report [concat {*}[lmap result $results {dict values $result}]]
    }

    # A search along one option, from a point.
    proc line {from name values} {
        concat {*}[lmap value $values {list $value [dict replace $from $name $value]}]
    }

    proc new_report {experiment system options results} {
        set lists [dict keys [lindex $results 0]]
        set options [dict merge {-set {} -script ""} $options]
        set settings [dict merge [$experiment settings] [list system $system lists [join $lists {, }]] [dict get $options -set]]
        set recipe [::mess::recipe::new $system {} [dict get $options -script]]
        dict create title "" tables {} figures {} \
            origin [dict create scripts [::mess::recipe::scripts $recipe] settings $settings] settings $settings \
            notes [list "Sexes are pooled. A condition's figure is the mean over its trial lists." \
                "From and to: the 95% interval of the mean over all lists. Like the best: a paired test cannot tell it from the lowest." \
                {*}[::mess::results::simulation_notes $lists]]
    }

    proc whole_grid {experiment system over options} {
        set points [grid $over]
        set results [::mess::journal::measure $experiment $system [lmap point $points {dict merge [dict get $options -set] $point}] $options]
        set report [new_report $experiment $system $options $results]
        dict set report tables "" [table [dict keys $over] [lmap point $points {dict values $point}] $results]
        foreach point $points result $results {
            dict lappend curves [lrange $point 2 end] $result
            dict set report results $point [without_draws $result]
        }
        dict set report figures [list [figure {*}[lrange $over 0 1] $curves]]
        with_remarks $report $results
    }

    proc run {corpus over options} {
        if {[catch {dict map {- values} $over {llength $values}} sizes] || ![dict size $sizes] || 0 in [dict values $sizes]} {
            ::mess::fail ARGS "expected options and their values, as in {cutoff {6 8 10} mix {64 128}}, but got \"$over\""
        }
        if {[llength $over] > 2 * [dict size $sizes]} {
            ::mess::fail ARGS "an option is named twice in \"$over\": give all its values in one list"
        }
        ::mess::cluster::check $options
        set system [dict get $options -system]
        set search [dict get $options -search]
        if {$search ni {grid line}} {
            ::mess::fail ARGS "bad value for -search: expected grid or line but got \"$search\""
        }
        ::mess::experiment::with experiment $corpus $options {
            if {$search eq "grid"} {
                set report [whole_grid $experiment $system $over $options]
            } else {
                set lines [dict map {name values} $over {line [dict get $options -set] $name $values}]
                set report [searches $experiment $system $lines $options]
            }
        }
        dict replace $report title "Sweep of $system"
    }

    ::mess::study::define {sweep corpus values} "Tries a system at many values of its options." [concat \
        [::mess::experiment::system_options proposed] \
        {{-script tcl "" "lines to add to the system, such as a filter with options of its own"}} \
        {{-search grid|line grid "every combination, or one option at a time"}} \
        $::mess::journal::options $::mess::cluster::options] ::mess::sweep::run Experiments
}
