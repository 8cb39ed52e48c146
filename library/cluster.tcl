# The option -cluster: a run's work as tasks in job arrays, which meet in a shared folder.
#
#   cluster/stages.tcl   the runner's stages and a sweep's points, cut into tasks
#   cluster/helpers.tcl  the passes of training, shared out from within a task
#   cluster/jobs.tcl     seeing tasks through, whatever becomes of their jobs
#   cluster/slurm.tcl    sbatch, squeue and scancel
#   cluster/task.tcl     one task, on its node; start.tcl is its program
#   cluster/work.tcl     the shared folder
#
# A cluster is a dict of its work folder, the user's sbatch options, and tasks (the value of -tasks).

namespace eval ::mess::cluster {
    variable options {
        {-cluster slurm  "" "spread the work over job arrays"}
        {-sbatch  list   "" "options for sbatch, as in {--partition=cpu --mem=4G}"}
        {-tasks   n      "" "the most tasks to cut a stage into (default: by the amount of work)"}
        {-work    folder "" "a folder that all nodes share (default: the working folder)"}
    }
    variable unset_options {-cluster "" -sbatch "" -tasks "" -work ""}
    variable most_tasks 64

    proc load {} {
        if {[namespace exists ::mess::cluster::jobs]} return
        foreach part {work slurm jobs task helpers stages} {
            source -encoding utf-8 [file join $::mess::home cluster $part.tcl]
        }
    }

    # The cluster's own among a command's options.
    proc own_options {options} {
        variable unset_options
        dict merge $unset_options [dict filter $options key {*}[dict keys $unset_options]]
    }

    proc is_wanted {options} {
        expr {[dict get [own_options $options] -cluster] ne ""}
    }

    # Every check that can be made before any work.
    proc check {options} {
        set options [own_options $options]
        if {![is_wanted $options]} {
            foreach name [dict keys [dict filter $options value ?*]] {
                ::mess::fail ARGS "$name needs -cluster slurm"
            }
            return
        }
        if {[dict get $options -cluster] ne "slurm"} {
            ::mess::fail ARGS "bad value for -cluster: expected slurm but got \"[dict get $options -cluster]\""
        }
        ::mess::options::require $options list -sbatch
        set tasks [dict get $options -tasks]
        if {$tasks ne "" && ![regexp {^[1-9]\d{0,4}$} $tasks]} {
            ::mess::fail VALUE "-tasks must be a count from 1 to 99999, not \"$tasks\""
        }
        set parent [parent_folder $options]
        if {![file isdirectory $parent] || ![file writable $parent]} {
            ::mess::fail IO "cannot work in \"$parent\": -work must be a writable folder that all nodes share"
        }
        if {[string match *\n* $parent]} {
            ::mess::fail VALUE "cannot work in \"$parent\": squeue cannot show a path with a line break"
        }
        load
        slurm::check [dict get $options -sbatch]
    }

    proc parent_folder {options} {
        set folder [dict get $options -work]
        file normalize [file join . [::mess::options::path $folder]]
    }

    # Runs the body with the variable set to a cluster. Its folder is named after the sources and the
    # identity of all else, so the same run finds its finished tasks again and no other does.
    proc with {variable options sources identity body} {
        upvar 1 $variable cluster
        set options [own_options $options]
        set stamps [::mess::sources::stamps $sources settled]
        if {"" in $stamps} {
            set stamps [::mess::store::unique]
        }
        set parent [parent_folder $options]
        set name [::mess::identity::checksum [list $identity $stamps $parent [dict get $options -tasks]]]
        set cluster [dict create folder [file join $parent mess-work-$name] \
            sbatch [dict get $options -sbatch] tasks [dict get $options -tasks]]
        work::hold [dict get $cluster folder] {
            set jobs::warned {}
            jobs::cancel_earlier $cluster
            jobs::forget_outdated $cluster
            uplevel 1 $body
        }
    }

    # As `with`, but it adds the cluster to the state of a run in the variable, if the options ask for
    # one. Tasks open the system by the run's recipe, the arguments of ::mess::system::assemble, or else
    # as the options say.
    proc with_run {variable options body} {
        upvar 1 $variable run
        if {![is_wanted $options]} {
            return [uplevel 1 $body]
        }
        set sources [dict keys [dict get $run lengths]]
        set shared [dict remove $run trials system progress]
        if {![dict exists $shared recipe]} {
            set layers [list baseline [snapshot baseline] system [snapshot [dict get $options -system]]]
            dict set shared recipe [list [concat $layers [dict filter $options key -script]] [dict get $options -set]]
        }
        set identity [::mess::identity::of [dict get $options -system] [dict remove $shared strict skips costs]]
        with cluster $options $sources $identity {
            work::save_text $shared [dict get $cluster folder]/tasks/run
            dict set run cluster $cluster
            ::mess::inputs::recording {uplevel 1 $body}
        }
    }

    # A system file's text as it is now, so that editing the file does not reach tasks that start later.
    proc snapshot {system} {
        set layer [lindex [::mess::sandbox::layers $system] end]
        return "[list ::info script [::mess::system::file_of $system]]; $layer"
    }

    # How many tasks an amount of work is cut into, if one is worth starting for so much.
    proc task_count {tasks amount worth} {
        variable most_tasks
        expr {$tasks ne "" ? $tasks : max(1, min($most_tasks, int($amount / $worth)))}
    }
}
