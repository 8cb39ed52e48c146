# The option -cluster: a run's work as tasks in job arrays, which meet in a shared folder.
#
#   shared_stages.tcl  the stages of a run, cut into tasks
#   helpers.tcl        the passes of training, shared out from within a task
#   jobs.tcl           seeing tasks through, whatever becomes of their jobs
#   slurm.tcl          sbatch, squeue and scancel
#   task.tcl           one task, on its node; start.tcl is its program
#   work.tcl           the shared folder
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

    proc load {} {
        ::mess::read_scripts cluster {work slurm task jobs helpers shared_stages}
        proc load {} {}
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
        file normalize [file join . [::mess::files::path $folder]]
    }

    # Runs the body with the variable set to a cluster. Its folder is named after the sources and the
    # identity of all else, so the same run finds its finished tasks again and no other does.
    proc with {variable options sources identity body} {
        upvar 1 $variable cluster
        set options [own_options $options]
        set stamps [::mess::sources::state $sources]
        if {1 in [lmap source $sources {::mess::sources::is_command $source}]} {
            set stamps [::mess::files::unique]
        }
        set parent [parent_folder $options]
        set name [::mess::files::text_checksum [list $identity $stamps $parent [dict get $options -tasks]]]
        set cluster [dict create folder [file join $parent mess-work-$name] \
            sbatch [dict get $options -sbatch] tasks [dict get $options -tasks]]
        work::hold [dict get $cluster folder] {
            set jobs::warned {}
            jobs::cancel_earlier $cluster
            jobs::forget_outdated $cluster
            uplevel 1 $body
        }
    }

    # Runs the body with the variable set to the stages of run/stages.tcl, here or on a cluster as the options
    # say. `scoring` is whatever else their results depend on.
    proc with_stages {variable setup system progress options scoring body} {
        upvar 1 $variable stages
        if {![is_wanted $options]} {
            set stages [::mess::Stages new $setup $system $progress]
            return [try {uplevel 1 $body} finally {$stages destroy}]
        }
        # Tasks get the system's text as it is now, and load what it needs themselves.
        set recipe [dict remove [$system recipe] needs]
        set identity [::mess::fingerprint::of $recipe [list [dict remove $setup skips] [$system confiner] $scoring]]
        with cluster $options [dict keys [dict get $setup lengths]] $identity {
            work::save_text [dict create setup $setup recipe $recipe confine [$system confiner]] [dict get $cluster folder]/tasks/run
            set stages [shared_stages::Stages new $setup $system $progress $cluster]
            try {
                ::mess::inputs::recording {
                    ::mess::inputs::adopt [$system loaded]
                    uplevel 1 $body
                }
            } finally {
                $stages destroy
            }
        }
    }

    # What a task gives for its share of the items, joined in their order. Each gets the command and its share.
    proc share_out {options sources identity stage name command items} {
        with cluster $options $sources [list $identity $items] {
            set count [expr {[dict get $cluster tasks] ne "" ? [dict get $cluster tasks] : [llength $items]}]
            set tasks {}
            foreach share [jobs::cut $items [lrepeat [llength $items] 0] $count] {
                dict set tasks $name-[dict size $tasks] [list {*}$command $share]
            }
            concat {*}[jobs::run $cluster $stage $tasks]
        }
    }
}
