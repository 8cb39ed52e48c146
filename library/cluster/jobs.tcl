# Sees tasks through. A task is done when its file says so: what Slurm reports only decides whether to
# wait or to submit it again.

namespace eval ::mess::cluster::jobs {
    # A task that raised an error will most likely raise it again, unlike one that was killed.
    variable most_errors 2 most_tries 4
    variable outage_seconds 600 most_tasks 64
    # The warnings that have been given in this run.
    variable warned {}
    variable shortest_pause 100 longest_pause 10000

    # How many tasks an amount of work is cut into, if one is worth starting for so much.
    proc task_count {tasks amount worth} {
        variable most_tasks
        expr {$tasks ne "" ? $tasks : max(1, min($most_tasks, int($amount / $worth)))}
    }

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

    # Runs a dict of tasks, from names to commands, and returns a list of their results. Each command
    # gets its own folder as a first argument. Its warnings are given here.
    proc run {cluster stage tasks} {
        set todo [dict filter $tasks script {name -} {expr {![is_done $cluster $name]}}]
        if {[dict size $todo]} {
            ::mess::library deferring {see_through $cluster $stage $todo}
        }
        variable warned
        lmap name [dict keys $tasks] {
            set done [::mess::cluster::work::load_text [home $cluster $name]/done]
            dict with done {}
            ::mess::remarks::adopt $ledger
            ::mess::inputs::adopt $record
            foreach warning $warnings {
                if {![dict exists $warned $warning]} {
                    ::mess::progress::warn $warning
                }
                dict set warned $warning {}
            }
            set result
        }
    }

    proc home {cluster name} {
        return [dict get $cluster folder]/tasks/$name
    }

    proc is_done {cluster name} {
        ::mess::cluster::work::is_there [home $cluster $name]/done
    }

    # The state of a stage is a dict. It has the cluster's entries, and:
    #   tasks    the commands of those not yet done, by name
    #   queued   for each that has been submitted, its Slurm id, its stem in jobs/ and its index
    #   tries, errors, ended   by name: counts, and when its job was first seen to have ended
    #   size     the largest array that Slurm may take
    #   reached, failures      when Slurm last answered, and how often it has failed since
    proc see_through {cluster stage tasks} {
        variable shortest_pause
        variable longest_pause
        set state [dict replace $cluster stage $stage tasks $tasks size [dict size $tasks] \
            queued {} tries {} errors {} ended {} jobs {} reached [clock seconds]]
        set pause $shortest_pause
        try {
            while {[dict size [dict get $state tasks]]} {
                set label $stage
                try {
                    submit_waiting state
                    submit_helpers state
                    wait $pause
                    set states [::mess::cluster::slurm::states [dict get $cluster folder]]
                    dict set state reached [clock seconds]
                    dict set state failures 0
                    review state $states
                    append label [hindrance $states]
                } trap {MESS SLURM} message {
                    dict incr state failures
                    bear_outage $state $message
                    wait $pause
                }
                ::mess::progress::show $label [expr {[dict size $tasks] - [dict size [dict get $state tasks]]}] [dict size $tasks]
                set pause [expr {min($longest_pause, $pause * 6 / 5)}]
            }
        } finally {
            if {[dict size [dict get $state tasks]] || [dict exists $state unsure]} {
                cancel $cluster [dict get $state jobs]
            }
            # The signal may end the process before any error gets further.
            if {[::mess::library signalled]} {
                ::mess::cluster::work::leave [dict get $cluster folder]
            }
        }
    }

    proc wait {milliseconds} {
        for {} {![::mess::library signalled]} {incr milliseconds -50} {
            if {$milliseconds <= 0} return
            after 50
        }
        ::mess::fail CANCELLED "interrupted"
    }

    proc bear_outage {state message} {
        variable outage_seconds
        if {[clock seconds] - [dict get $state reached] >= $outage_seconds} {
            ::mess::fail IO "Slurm has failed for $outage_seconds s: $message"
        }
        # One failure is common on a busy cluster.
        if {[dict get $state failures] == 2} {
            ::mess::progress::warn "Slurm does not answer, and is awaited for up to $outage_seconds s: $message"
        }
    }

    # Why nothing runs, if nothing does.
    proc hindrance {states} {
        set alive [dict values [::mess::cluster::slurm::alive $states]]
        if {[llength $alive] && [lsearch -not -index 0 $alive PENDING] < 0 && [lindex $alive 0 1] ne "None"} {
            return " (pending: [lindex $alive 0 1])"
        }
    }

    proc submit_waiting {variable} {
        upvar 1 $variable state
        while {[llength [set names [dict keys [dict remove [dict get $state tasks] {*}[dict keys [dict get $state queued]]]]]]} {
            wait 0
            set names [lrange $names 0 [dict get $state size]-1]
            try {
                submit state $names
            } trap {MESS SLURM} {message details} {
                # Ctrl-C reaches sbatch too.
                wait 0
                set trouble [::mess::cluster::slurm::trouble $message]
                if {$trouble eq "size" && [llength $names] > 1} {
                    dict set state size [expr {([llength $names] + 1) / 2}]
                } elseif {$trouble eq "size" && [dict size [dict get $state queued]]} {
                    return
                } elseif {$trouble eq "lasting"} {
                    ::mess::fail IO $message
                } else {
                    # The array may be in the queue all the same.
                    dict set state unsure 1
                    return -options $details $message
                }
            }
        }
    }

    # Helpers only speed a task up, so they get one try, and are cancelled when the stage ends.
    proc submit_helpers {variable} {
        upvar 1 $variable state
        foreach file [glob -nocomplain -directory [dict get $state folder]/tasks */*.wanted] {
            if {[catch {file rename $file $file.seen}]} continue  ;# the task has finished meanwhile
            dict set state unsure 1
            try {
                submit_array state [::mess::cluster::work::load_text $file.seen]
            } trap {MESS SLURM} message {
                ::mess::progress::warn "training goes on without helpers: $message"
            }
        }
    }

    # Returns the array's number, and the stem of its files.
    proc submit_array {variable tasks} {
        upvar 1 $variable state
        set stem [dict get $state folder]/jobs/[::mess::files::unique]
        ::mess::cluster::work::save_text [lmap {name command} $tasks {list $name $command}] $stem.tasks
        set job [::mess::cluster::slurm::submit [dict get $state folder] $stem [dict size $tasks] \
            mess-[regsub {\-.*} [lindex $tasks 0] ""] [list {*}[::mess::cluster::task::program] $stem] [dict get $state sbatch]]
        dict lappend state jobs $job
        list $job $stem
    }

    proc submit {variable names} {
        upvar 1 $variable state
        lassign [submit_array state [concat {*}[lmap name $names {list $name [dict get $state tasks $name]}]]] job stem
        set index -1
        foreach name $names {
            dict set state queued $name [list ${job}_[incr index] $stem $index]
            dict set state tries $name [expr {[count $state tries $name] + 1}]
        }
    }

    proc count {state what name} {
        expr {[dict exists $state $what $name] ? [dict get $state $what $name] : 0}
    }

    # Takes the tasks whose jobs have ended off the queue: for good if they are done.
    proc review {variable states} {
        upvar 1 $variable state
        set alive [::mess::cluster::slurm::alive $states]
        dict for {name entry} [dict get $state queued] {
            set id [lindex $entry 0]
            set fate [expr {[dict exists $states $id] ? [lindex [dict get $states $id] 0] : "gone from the queue"}]
            if {[dict exists $alive $id] && $fate ne "COMPLETING"} continue
            if {[is_done $state $name]} {
                dict unset state tasks $name
            } elseif {[dict exists $alive $id] || ![judge state $name $fate]} {
                continue
            }
            dict unset state queued $name
            dict unset state ended $name
        }
    }

    # For a task that has ended without a result: fails if it is hopeless, and else returns whether to
    # submit it again, rather than to wait for its files.
    proc judge {variable name fate} {
        variable most_errors
        variable most_tries
        upvar 1 $variable state
        lassign [dict get $state queued $name] id stem index
        set is_last [expr {[count $state tries $name] >= $most_tries}]
        set report [home $state $name]/error-[file tail $stem]
        if {[::mess::cluster::work::is_there $report]} {
            dict set state errors $name [expr {[count $state errors $name] + 1}]
            if {$is_last || [count $state errors $name] >= $most_errors} {
                lassign [::mess::cluster::work::load_text $report] message code trace
                return -code error -errorcode $code -errorinfo "$trace\n    (in task $name, Slurm job $id)" $message
            }
            return 1
        }
        if {$fate eq "COMPLETED" || $is_last && $fate in {FAILED "gone from the queue"}} {
            if {![dict exists $state ended $name]} {
                dict set state ended $name [clock seconds]
            }
            if {[clock seconds] - [dict get $state ended $name] < $::mess::cluster::work::late_seconds} {
                return 0
            }
        }
        if {$is_last} {
            ::mess::fail IO "task $name gave no result in $most_tries tries. The last, Slurm job $id, was $fate[
                last_words $stem-$index.log]"
        }
        return 1
    }

    proc last_words {log} {
        if {![file exists $log]} {
            return " and left no log in \"[file dirname $log]\", which all nodes must share"
        }
        set lines [split [string trim [::mess::cluster::work::load_text $log]] \n]
        join [list "; see \"$log\"" {*}[lrange $lines end-4 end]] \n
    }

    # Cancels the folder's jobs: those given, and any others that the queue shows. A second Ctrl-C may
    # kill one attempt.
    proc cancel {cluster jobs} {
        foreach pause {0 200 2000} {
            after $pause
            try {
                if {[llength $jobs]} {
                    ::mess::cluster::slurm::cancel [dict get $cluster folder] $jobs
                }
                if {[llength [set others [living_jobs $cluster]]]} {
                    ::mess::cluster::slurm::cancel [dict get $cluster folder] $others
                }
                return
            } trap {MESS SLURM} message {}
        }
        set which [expr {[llength $jobs] ? "the jobs [join $jobs {, }]" : "a job"}]
        ::mess::progress::warn "$which may still be in the queue: $message"
    }

    proc living_jobs {cluster} {
        set alive [::mess::cluster::slurm::alive [::mess::cluster::slurm::states [dict get $cluster folder]]]
        lsort -unique [lmap id [dict keys $alive] {lindex [split $id _] 0}]
    }

    # If a file that the system read has changed since, no finished task counts.
    proc forget_outdated {cluster} {
        set folder [dict get $cluster folder]
        set done [glob -nocomplain -directory $folder/tasks */done]
        foreach record [lsort -unique [lmap file $done {dict get [::mess::cluster::work::load_text $file] record}]] {
            if {![::mess::inputs::is_current $record]} {
                ::mess::files::on_disk {file delete -force {*}[glob -directory $folder/tasks *]}
                return
            }
        }
        if {[llength [glob -nocomplain -directory $folder/jobs *.sh]]} {
            puts stderr "resuming an interrupted run, with [llength $done] tasks done"
        }
    }

    # A run that was killed has left its jobs. They must be gone before their tasks are given to others.
    proc cancel_earlier {cluster} {
        variable outage_seconds
        set folder [dict get $cluster folder]
        if {![llength [glob -nocomplain -directory $folder/jobs *.sh]]} return
        for {set since [clock seconds]} 1 {after 500} {
            try {
                set jobs [living_jobs $cluster]
                if {![llength $jobs]} return
                set message "the jobs [join $jobs {, }] do not end"
                ::mess::cluster::slurm::cancel $folder $jobs
            } trap {MESS SLURM} message {}
            if {[clock seconds] - $since >= $outage_seconds} {
                ::mess::fail IO "cannot cancel the jobs of the interrupted run: $message"
            }
        }
    }
}
