# The stages of a run as tasks. The procs run in the tasks, and the class in the submitting process.
# The background and the models stay in the shared folder, and go by their files' names.

namespace eval ::mess::cluster::shared_stages {
    variable seconds_worth_a_task 3600

    # In a task: the stages, with their system open. If a part is named, it repeats the submitting process's
    # checks of those ids, or a node that cannot reach the corpus would take it for damaged audio and go on.
    proc open_stages {home {part ""} {ids {}}} {
        mess cache -budget 0
        set shared [::mess::cluster::work::load_text [file dirname $home]/run]
        dict with shared {}
        if {$part ne ""} {
            # The command that is tried is the one that worked there.
            set commands [lmap source [dict keys [dict get $setup lengths]] {
                if {[::mess::sources::is_command $source]} {set source} else continue
            }]
            ::mess::analysis::survey [concat [lrange $commands 0 0] [::mess::utterances::sources [dict get $setup corpus $part] $ids]] \
                [dict get $setup front] [dict get $setup skips]
        }
        ::mess::Stages new $setup [::mess::system::System new $recipe $confine] list
    }

    proc read_task {home held ids} {
        set stages [open_stages $home train $ids]
        foreach channel [$stages versions] {
            incr version
            mess scope {
                dict for {kind values} [$stages read_background $ids $channel $held] {
                    ::mess::cluster::work::save_dict $values $home/$kind-$version
                }
            }
        }
    }

    # Trains on all but the fold's speakers. Returns their scores if there are any, and else who was heard.
    proc train_task {home readers fold tasks} {
        set stages [open_stages $home]
        set system [$stages system]
        set pooled [$stages pool [lmap - [$stages versions] {
            incr version
            dict map {kind from} [list features $readers analyses [if {[llength $fold]} {set readers}]] {
                ::mess::cluster::work::load_dicts [lmap reader $from {string cat $reader/$kind-$version}]
            }
        }]]
        set trained [::mess::cluster::helpers::sharing $system $home $tasks {
            if {[llength $fold]} {$stages hold_out $fold $pooled} else {$stages train_on $pooled}
        }]
        if {[llength $fold]} {
            return $trained
        }
        mess save $trained $home/background
        # "mess run" asks no system to work on one utterance, so there is no check of one that cannot.
        set sample [lindex [dict get $pooled data] 0]
        if {![catch {::mess::round_trip::probe $system $trained $sample} expected details]} {
            ::mess::round_trip::require $system $trained $sample $expected
        } elseif {[$system confiner] ne ""} {
            return -options $details $expected
        }
        dict get $pooled heard
    }

    proc enrol_task {home background ids} {
        set models [[open_stages $home enroll $ids] enrol [::mess::cluster::work::load $background] [list $ids]]
        ::mess::cluster::work::save_dict $models $home/models
    }

    proc score_task {home background models groups weights channel ids} {
        mess save [[open_stages $home test $ids] score [::mess::cluster::work::load $background] \
            [::mess::cluster::work::load_dicts $models] $groups $ids $weights $channel] $home/sheet
    }
}

oo::class create ::mess::cluster::shared_stages::Stages {
    superclass ::mess::Stages
    variable front calibration cluster round

    constructor {setup system progress on} {
        next $setup $system $progress
        lassign [list $on 0] cluster round
    }

    # There is no sample: the last task has tried the system on one.
    method train {} {
        set folds [::mess::calibration::folds [my utterances train] $calibration]
        set readers [my Spread train read [lmap id [dict keys [my utterances train]] {list $id}] read_task [concat {*}$folds]]
        set tasks {}
        foreach fold [list {} {*}$folds] {
            dict set tasks train-[dict size $tasks] \
                [list ::mess::cluster::shared_stages::train_task $readers $fold [dict get $cluster tasks]]
        }
        set outcomes [lassign [::mess::cluster::jobs::run $cluster training $tasks] heard]
        dict create background [::mess::cluster::jobs::home $cluster train-0]/background heard $heard \
            calibration [::mess::calibration::weigh $calibration $outcomes]
    }

    method enrol {background enrolments} {
        lmap home [my Spread enroll enrol-[incr round] $enrolments enrol_task $background] {string cat $home/models}
    }

    method score {background models groups tested weights channel} {
        set stage [expr {[llength $channel] ? "simulate" : "score"}]-$round
        set homes [my Spread test $stage [lmap id $tested {list $id}] score_task $background $models $groups $weights $channel]
        mess scope {::mess::library merge [lmap home $homes {::mess::cluster::work::load $home/sheet}]}
    }

    # Runs tasks that share out the utterances. Each gets the words and a list of ids; `groups` are
    # lists of ids that must stay together. Returns the tasks' folders.
    method Spread {part stage groups task args} {
        set sizes [lmap ids $groups {tcl::mathop::+ {*}[my Lengths $part $ids]}]
        set count [::mess::cluster::jobs::task_count [dict get $cluster tasks] [tcl::mathop::+ {*}$sizes] \
            [expr {$::mess::cluster::shared_stages::seconds_worth_a_task * [::mess::analysis::least_rate $front]}]]
        set tasks {}
        foreach share [::mess::cluster::jobs::cut $groups $sizes $count] {
            dict set tasks $stage-[dict size $tasks] [list ::mess::cluster::shared_stages::$task {*}$args [concat {*}$share]]
        }
        ::mess::cluster::jobs::run $cluster [my Activity $part] $tasks
        lmap name [dict keys $tasks] {::mess::cluster::jobs::home $cluster $name}
    }
}
