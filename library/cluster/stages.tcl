# The runner's stages and a sweep's points as tasks. Each proc of the submitting process is followed by
# that of its tasks. The background and the models stay in the shared folder, and go by their files' names.

namespace eval ::mess::cluster::stages {
    variable seconds_worth_a_task 3600

    # Cuts a list into at most `count` consecutive parts of about equal weight.
    proc cut {items weights count} {
        set total [expr {[tcl::mathop::+ {*}$weights] + [llength $items]}]
        set parts {}
        set before 0
        foreach item $items weight $weights {
            dict lappend parts [expr {($before + $weight / 2) * $count / $total}] $item
            incr before [expr {$weight + 1}]
        }
        dict values $parts
    }

    # Runs tasks that share out the utterances. Each gets the command and a list of ids; `groups` are
    # lists of ids that must stay together. Returns the tasks' folders.
    proc spread {run part stage groups command} {
        variable seconds_worth_a_task
        set cluster [dict get $run cluster]
        set lengths [lmap ids $groups {
            tcl::mathop::+ {*}[::mess::runner::pick [dict get $run lengths] [::mess::runner::sources $run $part $ids]]
        }]
        set count [::mess::cluster::task_count [dict get $cluster tasks] \
            [tcl::mathop::+ {*}$lengths] [expr {$seconds_worth_a_task * [dict get $run front -rate]}]]
        set tasks {}
        foreach share [cut $groups $lengths $count] {
            dict set tasks $stage-[dict size $tasks] [list {*}$command [concat {*}$share]]
        }
        ::mess::cluster::jobs::run $cluster [dict get $::mess::runner::activities $part] $tasks
        lmap name [dict keys $tasks] {::mess::cluster::jobs::home $cluster $name}
    }

    proc singly {ids} {
        lmap id $ids {list $id}
    }

    # In a task: the state of the run, with its system open. If a part is named, it has only those ids.
    proc open_run {home {part ""} {ids {}}} {
        mess cache -budget 0
        set run [::mess::cluster::work::load_text [file dirname $home]/run]
        if {$part ne ""} {
            dict set run $part [concat {*}[lmap id $ids {list $id [dict get $run $part $id]}]]
            require_reach $run [::mess::runner::sources $run $part $ids]
        }
        dict replace $run system [::mess::system::assemble {*}[dict get $run recipe]] progress list
    }

    # Repeats the submitting process's checks, or a node that cannot reach the corpus would take it for
    # damaged audio and go on. The command that is tried is the one that worked there.
    proc require_reach {run sources} {
        set commands [lmap source [dict keys [dict get $run lengths]] {
            if {[lindex $source 1] ne "-command"} continue
            set source
        }]
        ::mess::analysis::survey [concat [lrange $commands 0 0] $sources] [dict get $run front] [dict get $run skips]
    }

    # As ::mess::runner::train, but without a sample: the last task has tried the system on one.
    proc train {run} {
        set cluster [dict get $run cluster]
        set folds [::mess::calibration::folds $run]
        set readers [spread $run train read [singly [dict keys [dict get $run train]]] \
            [list ::mess::cluster::stages::read_task [concat {*}$folds]]]
        set tasks {}
        foreach fold [list {} {*}$folds] {
            dict set tasks train-[dict size $tasks] \
                [list ::mess::cluster::stages::train_task $readers $fold [dict get $cluster tasks]]
        }
        set held_out [lassign [::mess::cluster::jobs::run $cluster training $tasks] whole]
        set calibration {}
        if {[dict size [dict get $run calibration]]} {
            set calibration [::mess::calibration::weigh $run $held_out]
        }
        list [::mess::cluster::jobs::home $cluster train-0]/background $calibration {} $whole
    }

    proc read_task {home held ids} {
        set run [open_run $home train $ids]
        foreach front [::mess::runner::fronts $run] {
            incr version
            mess scope {
                lassign [::mess::runner::read_background [dict replace $run front $front] $held] features analyses
                ::mess::cluster::work::save_dict $features $home/features-$version
                ::mess::cluster::work::save_dict $analyses $home/analyses-$version
                unset features analyses
            }
        }
    }

    # Trains on all but the fold's speakers, and scores those if there are any.
    proc train_task {home readers fold tasks} {
        set run [open_run $home]
        set system [dict get $run system]
        set kinds [expr {[llength $fold] ? {features analyses} : {features}}]
        set parts [lmap - [::mess::runner::fronts $run] {
            incr version
            lmap kind $kinds {::mess::cluster::work::load_dicts [lmap reader $readers {string cat $reader/$kind-$version}]}
        }]
        lassign [::mess::runner::pool $run $parts] data speakers analyses heard
        ::mess::cluster::helpers::sharing $system $home $tasks {
            if {[llength $fold]} {
                set outcome [::mess::calibration::hold_out $run $fold $data $speakers $analyses]
            } else {
                set background [::mess::system::call $system train $data $speakers]
            }
        }
        if {[llength $fold]} {
            return $outcome
        }
        mess save $background $home/background
        # "mess run" asks no system to work on one utterance, so there is no check of one that cannot.
        set probe [list ::mess::portable::probe $system $background [lindex $data 0]]
        if {[catch $probe expected details]} {
            if {![dict exists $run enroll]} {
                return -options $details $expected
            }
        } else {
            ::mess::portable::require [dict get $run recipe] $background [lindex $data 0] $expected
        }
        return $heard
    }

    proc help_task {home folder shard} {
        ::mess::cluster::helpers::help [dict get [open_run $home] system] $folder $shard
    }

    proc enrol {run background} {
        lmap home [spread $run enroll enrol-[dict get $run round] [dict get $run enrolled] [list ::mess::cluster::stages::enrol_task $background]] {
            string cat $home/models
        }
    }

    proc enrol_task {home background ids} {
        set models [::mess::runner::enrol [dict replace [open_run $home enroll $ids] enrolled [list $ids]] \
            [::mess::cluster::work::load $background]]
        ::mess::cluster::work::save_dict $models $home/models
    }

    proc score {run background models} {
        set stage [expr {[dict exists $run front -degrade] ? "simulate" : "score"}]-[dict get $run round]
        set homes [spread $run test $stage [singly [dict get $run tested]] \
            [list ::mess::cluster::stages::score_task [dict filter $run key front weights groups] $background $models]]
        mess scope {::mess::library merge [lmap home $homes {::mess::cluster::work::load $home/sheet}]}
    }

    proc score_task {home changes background models ids} {
        set run [dict replace [open_run $home test $ids] {*}$changes tested $ids]
        mess save [::mess::runner::score $run [::mess::cluster::work::load $background] \
            [::mess::cluster::work::load_dicts $models]] $home/sheet
    }

    # The results at each of a sweep's points. Points that share a task share its cache.
    proc sweep {experiment system points asked options identity} {
        set sources [concat {*}[lmap part {train enroll test} {$experiment sources $part}]]
        set command [list ::mess::cluster::stages::point_task [$experiment opening] \
            [::mess::cluster::snapshot $system] $asked]
        ::mess::cluster::with cluster $options $sources [list $identity $points] {
            set count [expr {[dict get $cluster tasks] ne "" ? [dict get $cluster tasks] : [llength $points]}]
            set tasks {}
            foreach share [cut $points [lrepeat [llength $points] 0] $count] {
                dict set tasks point-[dict size $tasks] [list {*}$command $share]
            }
            concat {*}[::mess::cluster::jobs::run $cluster sweeping $tasks]
        }
    }

    proc point_task {home opening script asked points} {
        set experiment [::mess::experiment::open {*}$opening]
        lmap point $points {
            ::mess::journal::try_point $experiment -system baseline -script $script -set $point {*}$asked
        }
    }
}
