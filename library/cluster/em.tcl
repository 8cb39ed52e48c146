# Shares out the passes of "gmm train", which a system's `train` calls in the middle of its own work.
#
# No task waits for another, since on a full cluster that could be for ever. So the training task runs
# LBG, saves the frames in shards, and ends. Arrays of tasks gather the shards' statistics, pass by
# pass. Then the training task starts again, and this time "gmm train" returns the finished model.

namespace eval ::mess::cluster::em {
    variable frames_worth_a_task 1000000

    # Each call that is shared out costs an array a pass, so the later of many calls are not.
    variable most_calls 3

    variable is_training 0 earlier {} calls 0

    # In the submitting process: runs a dict of training tasks to their ends. Each command gets one more
    # argument, for `intercept`. Returns the folder and the result of each.
    proc run {cluster tasks} {
        set trained [dict map {name -} $tasks {}]
        set outcomes $trained
        for {set round 0} {[dict size $tasks]} {incr round} {
            set commands {}
            dict for {name command} $tasks {
                dict set commands $name-$round [list {*}$command [dict get $trained $name]]
            }
            set paused {}
            foreach name [dict keys $tasks] result [::mess::cluster::jobs::run $cluster training $commands] {
                set home [::mess::cluster::jobs::home $cluster $name-$round]
                if {[dict exists $result shards]} {
                    dict set paused $name-$round $result
                    dict lappend trained $name [list [dict get $result digest] $home/trained]
                } else {
                    dict set outcomes $name [list $home $result]
                    dict unset tasks $name
                }
            }
            run_passes $cluster $paused
        }
        dict values $outcomes
    }

    # Takes the model of each paused task through its passes. The shards of all share each array.
    proc run_passes {cluster paused} {
        for {set pass 1} {[dict size $paused]} {incr pass} {
            set tasks {}
            dict for {name call} $paused {
                set home [::mess::cluster::jobs::home $cluster $name]
                for {set shard 0} {$shard < [dict get $call shards]} {incr shard} {
                    dict set tasks em-$name-$pass-$shard [list ::mess::cluster::em::gather $home/model-$pass $home/shard-$shard]
                }
            }
            ::mess::cluster::jobs::run $cluster "EM pass $pass" $tasks
            set paused [dict filter $paused script {name call} {
                mess scope {advance $cluster $name $pass [dict keys $tasks em-$name-*] [dict get $call options]}
            }]
        }
    }

    # The M-step. Returns whether another pass follows.
    proc advance {cluster name pass tasks options} {
        set home [::mess::cluster::jobs::home $cluster $name]
        set sums [lmap task $tasks {::mess::cluster::work::load [::mess::cluster::jobs::home $cluster $task]/statistics}]
        lassign [::mess::library advance [::mess::cluster::work::load $home/model-$pass] $sums $pass {*}$options] model more
        mess save $model [expr {$more ? "$home/model-[incr pass]" : "$home/trained"}]
        return $more
    }

    # A task.
    proc gather {home model shard} {
        mess save [gmm statistics [::mess::cluster::work::load $model] [::mess::cluster::work::load $shard]] $home/statistics
    }

    # In a training task: takes over the calls of "gmm train" that the system's `train` makes. For each
    # that an earlier task paused at, `trained` has the digest of its data and the file of its model.
    proc intercept {system home tasks trained} {
        variable earlier $trained
        set interpreter [set ${system}::interpreter]
        interp alias $interpreter ::mess::share_training {} ::mess::cluster::em::share $home $tasks
        interp alias $interpreter ::mess::note_training {} ::mess::cluster::em::note
        ::mess::system::inside $system trace add execution ${system}::train {enter leave} ::mess::note_training
    }

    proc note {args} {
        variable is_training [expr {[lindex $args end] eq "enter"}]
    }

    # Returns the model, or nothing if the call is to train in this task, or ends the task.
    proc share {home tasks data args} {
        variable frames_worth_a_task
        variable most_calls
        variable is_training
        variable earlier
        variable calls
        if {!$is_training || $calls >= $most_calls} return
        set frames [tcl::mathop::+ {*}[lmap size [mx size -each $data] {lindex $size 0}]]
        if {$frames == 0} return
        set shards [::mess::library shards $data [::mess::cluster::task_count $tasks $frames $frames_worth_a_task]]
        if {[llength $shards] < 2} return
        set options [dict remove $args -from]
        set digest [list [::mess::library digest $data] $options]
        if {[incr calls] <= [llength $earlier]} {
            lassign [lindex $earlier $calls-1] expected file
            if {$digest eq $expected} {
                return [::mess::cluster::work::load $file]
            }
            # The stage draws random numbers, or this is another type of CPU.
            set calls $most_calls
            return
        }
        mess save [gmm train $data {*}$args -iterations 0] $home/model-1
        set number -1
        foreach shard $shards {
            mess save $shard $home/shard-[incr number]
        }
        ::mess::cluster::task::finish [dict create shards [llength $shards] digest $digest options $options]
    }
}
