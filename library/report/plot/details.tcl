# What a page has beyond the printed report, from the results of its `systems`: intervals, scores,
# calibration, where the errors are, and how each system was made.

namespace eval ::mess::plot {
    # A dict of `tables`, `figures`, `notes` and the `origin`.
    proc details {results} {
        set details [dict filter [lindex $results 1] key origin]
        if {![dict exists [lindex $results 1] trials]} {
            return $details
        }
        set results [::mess::verdict::resampled_if_possible $results $::mess::verdict::draws]
        if {[dict exists [lindex $results 1] draws]} {
            dict set details notes [list $::mess::breakdown::note]
            dict set details tables [dict create "EER and its 95% interval" [interval_table $results] \
                {*}[::mess::breakdown::tables $results {duration speaker test} 5]]
        }
        dict replace $details figures [list {*}[histograms $results] {*}[calibration_figure $results]]
    }

    proc interval_table {results} {
        dict create columns {trials "EER %" from to} rows [lmap {name result} $results {
            set estimate [::mess::verdict::estimate [list $name $result]]
            list $name {*}[::mess::results::percents [list [dict get $result eer] {*}[::mess::verdict::interval $estimate]]]
        }]
    }

    proc pooled {results} {
        set scores [lmap trials [::mess::dicts::each trials $results] {det scores $trials}]
        det new {*}[lmap class {0 1} {mx join {*}[lmap both $scores {lindex $both $class}]}]
    }

    proc histograms {results} {
        lmap {condition own} [::mess::results::grouped $results] {
            dict replace [lindex [picture_histogram [list "" [pooled [dict values $own]]] {-threshold ""}] 0] title "Scores: $condition"
        }
    }

    # The normalised Bayes error, which is the least possible where the two curves meet.
    proc calibration_figure {results} {
        if {![dict exists [lindex $results 1] cllr]} return
        set trials [pooled [dict values $results]]
        set odds [concat {*}[mx get [mx linspace -6 3 28]]]
        set series [dict map {- measure} {"decided by the ratios" actdcf "at the best threshold" mindcf} {
            dict create x $odds y [lmap x $odds {det $measure $trials -prior [/ 1 [+ 1 [exp [- $x]]]] -cmiss 1 -cfa 1}]
        }]
        list [dict create kind lines title Calibration xlabel "Prior log odds of a target" ylabel "Normalised Bayes error" \
            ylim {0 1.2} series $series]
    }
}
