# One run, from a system's stages to its error rates. What to score and to report is a plan, a dict of the
# corpus's trials, groups, sexes and remarks (see corpus/corpus.tcl), and of these:
#   costs     see report/costs.tcl
#   simulate  options of "form channel" for a second scoring of the tests, or none
#   strict    whether an unreadable recording is an error
#   scores    the file to write them to, or none

namespace eval ::mess::runner {
    # The most models that live at once. A list of pairs has a model for nearly every recording.
    variable most_models 2000

    # Returns the results of the trial lists, and of their simulated twins if there are any. If a
    # recording proves unreadable, the work is still finished; then a strict run saves it and fails.
    proc conduct {stages plan} {
        dict with plan {}
        ::mess::remarks::collecting ledger {
            set trained [dict remove [$stages train] sample]
            set weights [weights [dict get $trained calibration]]
            set sheets [all_scores $stages [dict get $trained background] $groups $weights $simulate]
        }
        set ledger [dict merge {options {} test {} simulated {}} $ledger]
        [$stages system] require_effect [dict keys [dict get $ledger options]]
        set remarks [dict merge $remarks [::mess::remarks::entries $ledger]]
        set stops [expr {$strict && [dict exists $remarks unreadable]}]
        if {$stops && $scores eq ""} {
            catch {set scores [::mess::files::cached scores-[::mess::files::unique].txt]}
        }
        dict for {twin sheet} $sheets {
            if {$scores eq ""} break
            set file [if {$twin eq "test"} {set scores} else {::mess::files::variant_of $scores $twin}]
            det write $sheet $file -comments [::mess::remarks::as_comments $remarks]
        }
        if {$stops} {
            ::mess::remarks::refuse_unreadable $remarks [if {$scores ne ""} {
                string cat " The scores of the other trials are in \"$scores\", for \"mess eval\" with that option."
            }]
        }
        set results {}
        dict for {twin sheet} $sheets {
            dict for {name key} $trials {
                set result [::mess::results::of_sheet $sheet $key $sexes $costs $remarks]
                set silent [dict get $ledger $twin]
                if {[dict size $silent] && [llength [set tests [::mess::dicts::among $silent [dict keys [det tests $key]]]]]} {
                    dict set result silent_tests $tests
                }
                if {[llength $weights]} {
                    set result [dict merge $result [::mess::results::calibrated [dict get $result trials] $costs]]
                }
                dict set results $name[expr {$twin eq "test" ? "" : "-$twin"}] $result
            }
        }
        return $results
    }

    proc weights {calibration} {
        if {[dict exists $calibration problem]} {
            ::mess::progress::warn "the scores are not calibrated: [dict get $calibration problem]"
        }
        dict get [dict merge {weights {}} $calibration] weights
    }

    proc tests_of {groups} {
        concat {*}[lmap group $groups {lindex $group 1}]
    }

    # A dict of score sheets: `test`, and perhaps `simulated`.
    proc all_scores {stages background groups weights simulate} {
        set utterances [$stages utterances enroll]
        set speakers [::mess::utterances::by_speaker $utterances]
        set sheets {}
        foreach {names groups} [rounds $groups] {
            mess scope {
                set enrolments [::mess::dicts::pick $speakers $names]
                set models [$stages enrol $background $enrolments]
                # A model whose recordings are all unreadable has no trials.
                set lost {}
                foreach name $names ids $enrolments {
                    if {0 ni [lmap source [::mess::utterances::sources $utterances $ids] {::mess::sources::is_unreadable $source}]} {
                        dict set lost $name {}
                    }
                }
                if {[dict size $lost]} {
                    set groups [lmap group $groups {lset group 0 [::mess::dicts::lacking $lost [lindex $group 0]]}]
                }
                dict for {twin channel} [dict merge {test {}} [dict filter [list simulated $simulate] value ?*]] {
                    dict lappend sheets $twin [$stages score $background $models $groups [tests_of $groups] $weights $channel]
                }
                unset models
            }
        }
        dict map {- parts} $sheets {
            if {[llength $parts] == 1} {lindex $parts 0} else {::mess::library merge $parts}
        }
    }

    # The models in turns, each with the groups of tests that meet them. A model is made once, and a test
    # is read in each turn that has any of its models.
    proc rounds {groups} {
        variable most_models
        set models [lsort -unique [concat {*}[lmap group $groups {lindex $group 0}]]]
        if {[llength $models] <= $most_models} {
            return [list $models $groups]
        }
        set place -1
        foreach model $models {
            set turn_of($model) [expr {[incr place] / $most_models}]
        }
        foreach group $groups {
            set shares {}
            foreach model [lindex $group 0] {
                dict lappend shares $turn_of($model) $model
            }
            dict for {number share} $shares {
                dict lappend tests($number) $share {*}[lindex $group 1]
            }
        }
        for {set number 0} {$number < [array size tests]} {incr number} {
            set first [expr {$number * $most_models}]
            lappend rounds [lrange $models $first [expr {$first + $most_models - 1}]] [lmap {share own} $tests($number) {list $share $own}]
        }
        return $rounds
    }
}
