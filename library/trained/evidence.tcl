# Weighs recordings against enrolled speakers, with the other voices as evidence of how strangers
# score in their setting. The method is in doc/reference/decisions.md.
#
# A claim meets a panel: the cohort, and the speakers who enrolled around the same time. So its cost
# does not grow with their number, and no voice is picked for resembling the speaker by chance.

namespace eval ::mess::evidence {
    # Speakers in a row who have the same panel. It also holds as many before them and as many after.
    variable block 8

    # As much of a voiceprint as a test needs, in that band. Scores within all of a long one would ask less of it.
    proc test {verifier recording {band narrow}} {
        set verifier [::mess::verifier::in_band $band $verifier]
        set x [dict get [::mess::verifier::in_band $band $recording] features]
        set start [mx slice $x -rows 0:[expr {$::mess::verifier::sample_rows - 1}]]
        dict create sample [lindex [::mess::verifier::embed $verifier [list $x]] 0] within [::mess::verifier::within $verifier $start 1]
    }

    # The claims of one recording, as below. Each is weighed in the widest band that both sides have.
    proc weigh {verifier claims recording {given {}}} {
        set weighed {}
        foreach band [expr {[dict exists $recording wide] ? "wide narrow" : "narrow"}] {
            set left [dict keys [dict remove [concat {*}[lmap home $claims {list $home {}}]] {*}[::mess::dicts::each home $weighed]]]
            if {[llength $left]} {
                lappend weighed {*}[lindex [weigh_in $band $verifier $left [list [test $verifier $recording $band]] $given] 0]
            }
        }
        return $weighed
    }

    # The claims are speakers' folders, and `given` has the records of those that the caller has read.
    # For each test, returns a list with a dict for each speaker who can be used in that band: their `name`
    # and `home`, the `band`, the `seconds` that they enrolled, whether there were enough other voices to be
    # `compared`, and three log-likelihood ratios. These are the system's `own`, `trusting`, which takes the
    # panel to be from the speaker's setting, and `llr`, which decides.
    proc weigh_in {band verifier claims tests {given {}}} {
        set cohort [dict merge [::mess::store::empty_cohort ""] [::mess::store::or_left_out "the cohort" {
            ::mess::store::cohort [dict get $verifier folder] [dict get $verifier training]
        }]]
        if {$band eq "wide"} {
            dict set cohort voices [::mess::verifier::widened [dict get $cohort voices]]
        }
        set others [expr {[dict get $cohort matched] ? {} : [::mess::store::homes [dict get $verifier folder]]}]
        set weighed [lrepeat [llength $tests] {}]
        set speakers {}
        dict for {homes own} [panels $others $claims] {
            # Panels overlap, so most of the last one's records serve again.
            set known [dict merge $speakers $given]
            set speakers {}
            foreach home $homes {
                if {[dict exists $known $home]} {
                    dict set speakers $home [dict get $known $home]
                } else {
                    dict set speakers $home [::mess::store::or_left_out "a speaker" {::mess::verifier::speaker $verifier $home}]
                }
            }
            set usable [dict map {home record} $speakers {
                if {![dict size [set record [::mess::verifier::in_band $band $record]]]} continue
                dict replace $record home $home band $band
            }]
            set places [lsearch -all -inline -not [lmap home $own {lsearch -exact [dict keys $usable] $home}] -1]
            if {[llength $places]} {
                set more [against_panel [::mess::verifier::in_band $band $verifier] [dict values $usable] $places $cohort $tests]
                set weighed [lmap earlier $weighed later $more {list {*}$earlier {*}$later}]
            }
        }
        return $weighed
    }

    # A dict from the speakers of each panel to those of the claims that meet it.
    proc panels {homes claims} {
        variable block
        set places {}
        foreach home [list {*}$homes {*}$claims] {
            if {![dict exists $places $home]} {
                dict set places $home [dict size $places]
            }
        }
        set homes [dict keys $places]
        set panels {}
        foreach claim $claims {
            set first [expr {max(min(([dict get $places $claim] / $block - 1) * $block, [llength $homes] - 3 * $block), 0)}]
            dict lappend panels [lrange $homes $first [expr {$first + 3 * $block - 1}]] $claim
        }
        return $panels
    }

    proc against_panel {verifier speakers places cohort tests} {
        set matched [dict get $cohort matched]
        lassign [dict get $verifier weights] slope offset
        set voices [list {*}$speakers {*}[expr {$matched ? {} : [dict get $cohort voices]}]]
        set heard [expr {$matched ? {} : $voices}]
        set scores [::mess::verifier::scores $verifier [::mess::dicts::each model $voices] [::mess::dicts::each sample [list {*}$heard {*}$tests]]]
        set among [lrange $scores 0 [llength $heard]-1]
        set rows [lrange $scores [llength $heard] end]
        lmap test $tests row $rows ratios [::mess::calibration::ratios [dict get $verifier weights] $rows] {
            set settings [lrepeat [llength $places] {as_shown Inf cautious Inf}]
            if {!$matched} {
                set settings [::mess::library setting [list {*}$among $row] [::mess::dicts::each within [list {*}$voices $test]] \
                    [llength [dict get $cohort voices]] $places {*}[dict get $verifier strangers] -even [expr {-$offset / $slope}]]
            }
            lmap place $places setting $settings {
                set own [lindex $ratios $place]
                set trusting [expr {min($own, [dict get $setting as_shown])}]
                dict create name [::mess::store::name [lindex $speakers $place]] {*}[dict filter [lindex $speakers $place] key home band seconds] \
                    compared [expr {[dict get $setting as_shown] < Inf}] own $own trusting $trusting llr [expr {min($trusting, [dict get $setting cautious])}]
            }
        }
    }

    # What a threshold must rise by, for the best of so many speakers to pass it by chance no more often than
    # one does. Strangers' ratios thin out faster than exp(-llr), so it is less than the logarithm.
    proc allowance {speakers} {
        expr {0.75 * log(max($speakers, 1))}
    }
}
