# The relative importance of the components of the modulation spectrum (thesis 5.1).

namespace eval ::mess::importance {
    # Eq. 5.1-5.3, for each band between neighbouring edges. `errors` maps {low high} to an error.
    proc relative {edges errors} {
        set change {{errors without with} {
            expr {[dict get $errors $without] / double([dict get $errors $with]) - 1}
        }}
        lmap low [lrange $edges 0 end-1] high [lrange $edges 1 end] {
            set changes {}
            foreach edge $edges {
                if {$edge > $high} {
                    lappend changes [apply $change $errors [list $high $edge] [list $low $edge]]
                } elseif {$edge < $low} {
                    lappend changes [apply $change $errors [list $edge $low] [list $edge $high]]
                }
            }
            expr {[tcl::mathop::+ {*}$changes] / [llength $changes]}
        }
    }

    # Every pass band on the grid.
    proc bands {edges} {
        if {![string is list $edges] || [llength $edges] < 3 || [catch {lsort -real -unique $edges} sorted] ||
            $sorted ne [lrange $edges 0 end] || [lindex $edges 0] < 0 || [lindex $edges end] > 50} {
            ::mess::fail VALUE "-edges must be three or more rising frequencies from 0 to 50, not \"$edges\""
        }
        for {set i 0} {$i < [llength $edges]} {incr i} {
            foreach high [lrange $edges $i+1 end] {
                lappend bands [list [lindex $edges $i] $high]
            }
        }
        return $bands
    }

    # A dict from each condition to its error in each band. R divides by the error, so a list with
    # none counts as having missed half a target.
    proc surfaces {bands results} {
        foreach band $bands result $results {
            set floored [dict map {- one} $result {
                dict replace $one eer [expr {max([dict get $one eer], 0.5 / [dict get $one targets])}]
            }]
            dict for {condition eer} [::mess::results::by_condition $floored eer] {
                dict set surfaces $condition $band $eer
            }
        }
        return $surfaces
    }

    proc run {corpus options} {
        set edges [dict get $options -edges]
        set bands [bands $edges]
        set options [::mess::modulation::with_filter $options]
        set system [dict get $options -system]
        set points [lmap band $bands {dict replace [dict get $options -set] modulations $band}]
        ::mess::experiment::with experiment $corpus $options {
            if {[dict get $options -lists] eq "*" && [llength [$experiment lists *30s*]]} {
                dict set options -lists *30s*
            }
            set results [::mess::journal::measure $experiment $system $points $options]
            set report [::mess::sweep::new_report $experiment $system $options $results]
        }
        set importance [dict map {- errors} [surfaces $bands $results] {relative $edges $errors}]
        set labels [lmap low [lrange $edges 0 end-1] high [lrange $edges 1 end] {string cat $low - $high}]
        set rows {}
        foreach label $labels {
            lappend rows [list $label {*}[lmap values [dict values $importance] {
                format %.3f [lindex $values [llength $rows]]
            }]]
        }
        dict set report tables "Relative importance R" \
            [::mess::results::qualified [dict create columns [list "band (Hz)" {*}[dict keys $importance]] rows $rows] \
                [lrepeat [llength $rows] [dict values [lindex $results end]]]]
        dict set report tables "By pass band" [::mess::sweep::table {"from (Hz)" "to (Hz)"} $bands $results]
        dict lappend report notes "A positive R is the mean relative rise in EER when that band is left out."
        dict lappend report figures [dict create kind bars title "Relative importance of modulation bands" \
            xlabel "modulation frequency (Hz)" ylabel R labels $labels series $importance]
        dict replace [::mess::sweep::with_remarks $report $results] title "Relative importance of the modulation spectrum (thesis 5.1)" importance $importance
    }

    ::mess::study::define {importance corpus} "Which modulation frequencies tell speakers apart." [concat {
        {-edges list {0 0.125 0.25 0.5 1 2 4 8 16 32 50} "the cut-offs of the grid, in Hz"}
    } [::mess::experiment::system_options thesis] $::mess::journal::options] ::mess::importance::run
}
