# Tables of where a system's errors are. Each trial list is decided at its own threshold for the EER.

namespace eval ::mess::breakdown {
    variable captions {
        condition "Errors by condition" list "Errors by trial list" duration "Errors by duration of the test"
        speaker "The worst speakers" model "The worst models" test "The worst tests"
    }
    variable note "Errors are counted at each list's own threshold for the EER. A speaker's false alarms are the\
        impostors who were accepted as them."

    # `by` is a list of keys of `captions`. A table of names has only the `worst` rows, or with 0 all.
    proc tables {results by worst} {
        variable captions
        set tables {}
        foreach grouping $by {
            if {![dict exists $captions $grouping]} {
                ::mess::fail ARGS "bad value for -by: expected any of [join [dict keys $captions] {, }] but got \"$grouping\""
            }
            set rows [rows [tallies $results $grouping]]
            if {$grouping eq "duration"} {
                set rows [lmap row [lsort -real -index 0 $rows] {lset row 0 [format "%g to %g s" [lindex $row 0] [expr {2 * [lindex $row 0]}]]}]
            } elseif {$grouping ni {condition list}} {
                set rows [lsort -real -decreasing -index end $rows]
                if {$worst > 0} {
                    set rows [lmap row [lrange $rows 0 $worst-1] {if {[lindex $row 2] + [lindex $row 5] == 0} continue; set row}]
                }
            }
            if {[llength $rows]} {
                dict set tables [dict get $captions $grouping] [dict create rows $rows \
                    columns [list $grouping targets misses "misses %" impostors "false alarms" "false alarms %" "share of errors %"]]
            }
        }
        return $tables
    }

    proc tallies {results grouping} {
        if {$grouping ni {condition list}} {
            return [det breakdown [::mess::dicts::each trials [dict values $results]] $grouping]
        }
        dict for {name result} $results {
            set group [if {$grouping eq "list"} {set name} else {::mess::results::condition_of $name}]
            dict lappend groups $group {*}[dict values [det breakdown [list [dict get $result trials]] model]]
        }
        dict map {- tallies} $groups {total $tallies}
    }

    proc total {tallies} {
        dict map {key -} {targets 0 misses 0 impostors 0 false_alarms 0} {tcl::mathop::+ {*}[::mess::dicts::each $key $tallies]}
    }

    # Misses and false alarms each make half of the errors, as they do of the EER.
    proc rows {tallies} {
        set all [total [dict values $tallies]]
        lmap {name tally} $tallies {
            dict with tally {}
            set share [expr {50.0 * $misses / max(1, [dict get $all misses]) + 50.0 * $false_alarms / max(1, [dict get $all false_alarms])}]
            list $name $targets $misses [rate $misses $targets] $impostors $false_alarms [rate $false_alarms $impostors] [format %.2f $share]
        }
    }

    proc rate {errors trials} {
        if {$trials} {format %.2f [expr {100.0 * $errors / $trials}]}
    }
}
