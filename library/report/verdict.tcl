# Whether two systems' mean EERs differ by more than the choice of speakers and the noise of training
# explain. The method and its checks are in doc/guides/workbench.md.
#
# An estimate is a dict of the mean `eer` over some trial lists, a column of that in `draws` of speakers,
# and the number of `speakers`.

namespace eval ::mess::verdict {
    # The standard deviation, as a share of the EER, of what training twice does to a difference.
    variable training_noise 0.02
    variable draws 500
    # Draws from fewer show next to nothing of how speakers differ.
    variable fewest_speakers 5

    # Each of the systems is a dict of results by trial list. Gives each result the `draws` of its EER, as a
    # list, and the number of `speakers`.
    proc resampled {systems samples} {
        set names [dict keys [lindex $systems 0]]
        set lists [lmap results $systems {::mess::dicts::each trials [::mess::dicts::pick $results $names]}]
        set speakers [dict size [det breakdown [lindex $lists 0] speaker -threshold 0]]
        lmap results $systems draws [det resample $lists eer -samples $samples] {
            foreach name $names column [mx get [mx transpose $draws]] {
                dict set results $name draws $column
                dict set results $name speakers $speakers
            }
            set results
        }
    }

    # As `resampled` for one system, but results with no names or one speaker come back as they are.
    proc resampled_if_possible {results samples} {
        try {
            lindex [resampled [list $results] $samples] 0
        } trap {MESS VALUE} {} {
            return $results
        }
    }

    proc estimate {results} {
        set results [dict values $results]
        dict create eer [::mess::results::mean [::mess::dicts::each eer $results]] speakers [dict get [lindex $results 0] speakers] \
            draws [mx transpose [mx mean [mx new [::mess::dicts::each draws $results]]]]
    }

    # The 95% percentile interval.
    proc interval {estimate} {
        concat {*}[mx get [mx quantile [dict get $estimate draws] {0.025 0.975}]]
    }

    # By how much b's EER is above a's, and the ends of its 95% interval.
    proc difference {a b {noise ""}} {
        variable training_noise
        lassign [::mess::dicts::each eer [list $a $b]] ours theirs
        set speakers [mx at [mx std [mx sub [dict get $b draws] [dict get $a draws]]] 0 0]
        set training [expr {($noise eq "" ? $training_noise : $noise) * ($ours + $theirs) / 2}]
        if {[dict get $a speakers] < $::mess::verdict::fewest_speakers} {
            return [list [expr {$theirs - $ours}] -1.0 1.0]
        }
        # Student's t, to second order in 1 / (n - 1).
        set freedom [expr {[dict get $a speakers] - 1.0}]
        set half [expr {(1.96 + 2.372 / $freedom + 2.823 / $freedom ** 2) * hypot($speakers, $training)}]
        list [expr {$theirs - $ours}] [expr {$theirs - $ours - $half}] [expr {$theirs - $ours + $half}]
    }

    proc is_clear {difference} {
        expr {[lindex $difference 1] > 0 || [lindex $difference 2] < 0}
    }

    # The place of the lowest in a list of estimates.
    proc lowest {estimates} {
        lindex [lsort -real -indices [::mess::dicts::each eer $estimates]] 0
    }

    # The key of the lowest in a dict of estimates.
    proc best {estimates} {
        lindex [dict keys $estimates] [lowest [dict values $estimates]]
    }

    # From a dict of estimates by name: the `winner` if there is one, and the `verdict` on the best system and
    # its closest rival, with their `difference` and its `interval`.
    proc of {estimates noise} {
        set best [best $estimates]
        set rivals [lmap {name estimate} [dict remove $estimates $best] {
            list $name {*}[difference [dict get $estimates $best] $estimate $noise]
        }]
        set gap [lassign [lindex [lsort -real -index 2 $rivals] 0] rival]
        set finding "no clear difference between $best and $rival"
        if {[is_clear $gap]} {
            set finding "$best is better than $rival[expr {[llength $rivals] > 1 ? ", and than the rest" : ""}]"
        } elseif {[dict get $estimates $best speakers] < $::mess::verdict::fewest_speakers} {
            append finding ", as it takes $::mess::verdict::fewest_speakers enrolled speakers to tell"
        }
        set figures [::mess::results::percents [list [dict get $estimates $best eer] [dict get $estimates $rival eer] {*}$gap]]
        dict create winner [if {[is_clear $gap]} {set best}] difference [lindex $gap 0] interval [lrange $gap 1 2] \
            verdict [format "Verdict: %s. The EER is %s%% against %s%%, a gain of %s points (95%% interval %s to %s)." $finding {*}$figures]
    }
}
