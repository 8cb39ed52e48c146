# One pass of a system over a corpus: train, enrol, score and evaluate. Audio is held one batch at a time.
#
# The state of a run is a dict: the corpus's entries, with system, front, groups (of models and
# the tests that meet them), tested (those tests) lengths (of the sources), simulate (options for
# "form channel"), calibration (its options, or none), costs, strict and progress (a command).
# Once calibrated, it
# also has the weights of "det calibrate". With the entry cluster, tasks do the stages, each by
# calling the procs here on its share of the utterances.

namespace eval ::mess::runner {
    # The score of a trial that has no speech to judge: below any threshold, yet a plain number. As a
    # log-likelihood ratio it must also leave Cllr readable.
    variable rejected -1e30 rejected_ratio -30

    # The most models that live at once. A list of pairs has a model for nearly every recording.
    variable most_models 2000
    variable activities {train "reading background" enroll enrolling test scoring}

    # Returns the results of the run's trial lists, and of their simulated twins if it has any. If a
    # recording proves unreadable, the work is still finished; then a strict run saves it and fails.
    proc conduct {run scores_file} {
        ::mess::remarks::collecting ledger {
            set sheets [all_stages run]
        }
        set remarks [dict merge [dict get $run remarks] [::mess::remarks::entries $ledger]]
        set stops [expr {[dict get $run strict] && [dict exists $remarks unreadable]}]
        if {$stops && $scores_file eq ""} {
            catch {set scores_file [::mess::outputs::cached scores-[::mess::store::unique].txt]}
        }
        dict for {twin sheet} $sheets {
            if {$scores_file eq ""} break
            set file [if {$twin eq "test"} {set scores_file} else {::mess::outputs::variant_of $scores_file $twin}]
            det write $sheet $file -comments [::mess::remarks::as_comments $remarks]
        }
        if {$stops} {
            refuse_unreadable $remarks [if {$scores_file ne ""} {
                string cat " The scores of the other trials are in \"$scores_file\", for \"mess eval\" with that option."
            }]
        }
        set results {}
        dict for {twin sheet} $sheets {
            dict for {name key} [dict get $run trials] {
                set result [evaluate $run $sheet $key $remarks [dict get [dict merge [list $twin {}] $ledger] $twin]]
                dict set results $name[expr {$twin eq "test" ? "" : "-$twin"}] $result
            }
        }
        return $results
    }

    proc refuse_unreadable {result kept} {
        set files [dict get $result unreadable]
        ::mess::fail FORMAT "there is no error rate, as [llength $files] of the recordings could not be read. Mend them, or give\
            -skip-unreadable to leave their trials out.$kept[::mess::remarks::listing $files]"
    }

    # Returns a dict of score sheets: `test`, and perhaps `simulated`. The run may get its weights.
    proc all_stages {variable} {
        upvar 1 $variable run
        lassign [stage train $run] background calibration
        if {[dict exists $calibration weights]} {
            dict set run weights [dict get $calibration weights]
        } elseif {[dict exists $calibration problem]} {
            ::mess::progress::warn "the scores are not calibrated: [dict get $calibration problem]"
        }
        set sheets {}
        set speakers [::mess::corpus::by_speaker [dict get $run enroll]]
        foreach {models groups} [rounds [dict get $run groups]] {
            set round [dict replace $run round [incr number] groups $groups enrolled [pick $speakers $models]]
            dict for {twin sheet} [mess scope {enrol_and_score $round $background}] {
                dict lappend sheets $twin $sheet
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

    # The run has `enrolled`: for each model of this round, the ids of its utterances.
    proc enrol_and_score {run background} {
        set models [stage enrol $run $background]
        set lost {}
        foreach ids [dict get $run enrolled] {
            if {0 ni [lmap source [sources $run enroll $ids] {::mess::sources::is_unreadable $source}]} {
                dict set lost [lindex [dict get $run enroll [lindex $ids 0]] 1] {}
            }
        }
        if {[dict size $lost]} {
            dict set run groups [lmap group [dict get $run groups] {lset group 0 [lindex [split_by $lost [lindex $group 0]] 1]}]
        }
        dict set run tested [concat {*}[lmap group [dict get $run groups] {lindex $group 1}]]
        set sheets [dict create test [stage score $run $background $models]]
        if {[llength [dict get $run simulate]]} {
            dict set run front -degrade [dict get $run simulate]
            dict set sheets simulated [stage score $run $background $models]
        }
        return $sheets
    }

    proc stage {name run args} {
        if {[dict exists $run cluster]} {
            set name ::mess::cluster::stages::$name
        }
        $name $run {*}$args
    }

    # `silent` is a dict whose keys are the tests without speech.
    proc evaluate {run sheet key remarks silent} {
        set result [::mess::results::of_sheet $sheet $key [dict get $run sexes] [dict get $run costs] $remarks]
        if {[dict size $silent] && [llength [set tests [lindex [split_by $silent [dict keys [det tests $key]]] 0]]]} {
            dict set result silent_tests $tests
        }
        if {[dict exists $run weights]} {
            set result [dict merge $result [::mess::results::calibrated [dict get $result trials] [dict get $run costs]]]
        }
        return $result
    }

    # Returns the background, what ::mess::calibration::fit says if the run asks for that, the
    # features of one utterance, and the speaker of each file that has speech.
    proc train {run} {
        set folds [::mess::calibration::folds $run]
        set parts [lmap front [fronts $run] {read_background [dict replace $run front $front] [concat {*}$folds]}]
        lassign [pool $run $parts] data speakers analyses heard
        set calibration {}
        if {[dict size [dict get $run calibration]]} {
            set calibration [::mess::calibration::fit $run $folds $data $speakers $analyses]
        }
        {*}[dict get $run progress] "training the background model" 0 0
        list [::mess::system::call [dict get $run system] train $data $speakers] $calibration [lindex $data 0] $heard
    }

    # The front end of the background's originals, and then that of each simulated copy.
    proc fronts {run} {
        list [dict get $run front] {*}[lmap copy [::mess::system::copies [dict get $run system]] {
            dict replace [dict get $run front] -degrade $copy
        }]
    }

    # Returns two dicts by utterance: the features of those with speech, and the analyses of the
    # speakers to be held out.
    proc read_background {run held} {
        lassign {} spoken analyses
        for_each_batch batch features $run train [dict keys [dict get $run train]] {
            dict for {id x} $features {
                dict set spoken $id $x
            }
            dict for {id analysis} $batch {
                if {[lindex [dict get $run train $id] 1] in $held} {
                    dict set analyses $id $analysis
                }
            }
        }
        list $spoken $analyses
    }

    # Joins what was read through each front end. Returns the features and the speaker of each, and
    # the analyses by speaker and utterance: the energies and mask of the original and then of each
    # copy. Last come the speakers of the originals alone.
    proc pool {run parts} {
        lassign {} data speakers analyses
        foreach part $parts {
            dict for {id x} [lindex $part 0] {
                lappend data $x
                lappend speakers [lindex [dict get $run train $id] 1]
            }
            dict for {id analysis} [lindex $part 1] {
                dict update analyses [lindex [dict get $run train $id] 1] own {dict lappend own $id $analysis}
                unset own
            }
        }
        set heard [lrange $speakers 0 [dict size [lindex $parts 0 0]]-1]
        if {![llength $heard]} {
            ::mess::fail EMPTY "found no speech in any of the background speakers' files"
        }
        list $data $speakers $analyses $heard
    }

    # A dict from each speaker who has any speech to their model.
    proc enrol {run background} {
        set models {}
        set waiting {}
        for_each_batch batch features $run enroll [concat {*}[dict get $run enrolled]] {
            dict for {id x} $features {
                set speaker [lindex [dict get $run enroll $id] 1]
                if {![dict exists $waiting $speaker]} {
                    lappend models {*}[adapt $run $background $waiting]
                    set waiting {}
                }
                dict lappend waiting $speaker $x
            }
        }
        dict merge $models [adapt $run $background $waiting]
    }

    proc adapt {run background speakers} {
        dict map {speaker data} $speakers {
            ::mess::system::call [dict get $run system] enroll $background $data
        }
    }

    proc score {run background models} {
        variable rejected
        variable rejected_ratio
        set nothing [expr {[dict exists $run weights] ? $rejected_ratio : $rejected}]
        set sheet [det sheet]
        set group_of {}
        set number -1
        foreach group [dict get $run groups] {
            incr number
            foreach id [lindex $group 1] {
                dict set group_of $id $number
            }
        }
        for_each_batch batch features $run test [dict get $run tested] {
            set members {}
            foreach id [dict keys $batch] {
                if {[::mess::sources::is_unreadable [lindex [dict get $run test $id] 0]]} continue
                dict lappend members [dict get $group_of $id] $id
            }
            dict for {number ids} $members {
                lassign [split_by $models [lindex [dict get $run groups] $number 0]] enrolled unenrolled
                lassign [split_by $features $ids] spoken silent
                if {[llength $enrolled] && [llength $spoken]} {
                    set scores [::mess::system::scores [dict get $run system] $background \
                        [pick $models $enrolled] [pick $features $spoken]]
                    if {[dict exists $run weights]} {
                        set scores [::mess::calibration::ratios [dict get $run weights] $scores]
                    }
                    det record $sheet $enrolled $spoken $scores
                }
                foreach {names tests} [list $enrolled $silent $unenrolled $ids] {
                    det record $sheet $names $tests [lrepeat [llength $tests] [lrepeat [llength $names] $nothing]]
                }
            }
        }
        return $sheet
    }

    # Runs the body, in a scope, for each batch of the utterances. It sets two variables of the
    # caller: dicts from each id to its energies and mask, and from those with speech to their features.
    proc for_each_batch {batch_variable features_variable run part ids body} {
        variable activities
        upvar 1 $batch_variable batch $features_variable features
        set stage [dict get $activities $part]
        set done 0
        set lengths [pick [dict get $run lengths] [sources $run $part $ids]]
        foreach some [::mess::analysis::batches $ids $lengths] {
            {*}[dict get $run progress] $stage $done [llength $ids]
            mess scope {
                lassign [::mess::analysis::analyse [sources $run $part $some] [dict get $run front]] energies masks
                set batch {}
                foreach id $some x $energies mask $masks {
                    dict set batch $id [list $x $mask]
                }
                set features [with_speech $run $part $some \
                    [::mess::system::features [dict get $run system] $energies $masks]]
                uplevel 1 $body
            }
            incr done [llength $some]
        }
    }

    proc with_speech {run part ids features} {
        set spoken {}
        foreach id $ids source [sources $run $part $ids] x $features size [mx size -each $features] {
            if {[lindex $size 0] > 0} {
                dict set spoken $id $x
                continue
            }
            set is_simulated [dict exists $run front -degrade]
            if {[::mess::sources::is_unreadable $source] || $part eq "train" && $is_simulated} continue
            if {$part eq "test"} {
                ::mess::remarks::note [expr {$is_simulated ? "simulated" : "test"}] $id {}
            }
            if {[::mess::remarks::note silent $source [::mess::sources::name $source]]} {
                ::mess::progress::warn "no speech in [::mess::sources::name $source]; [dict get {
                    train "it is left out of training"
                    enroll "it is left out, and a speaker with no speech rejects every trial"
                    test "its trials count as rejected"
                } $part]"
            }
        }
        return $spoken
    }

    proc sources {run part ids} {
        lmap id $ids {lindex [dict get $run $part $id] 0}
    }

    proc pick {dict keys} {
        lmap key $keys {dict get $dict $key}
    }

    # The keys that the dict has, and those that it lacks.
    proc split_by {dict keys} {
        set sides {1 {} 0 {}}
        foreach key $keys {
            dict lappend sides [dict exists $dict $key] $key
        }
        dict values $sides
    }
}
