# Slurm's three programs. No word of the user's passes through a shell.

namespace eval ::mess::cluster::slurm {
    # The states of a job that has ended.
    variable ended {COMPLETED FAILED CANCELLED TIMEOUT OUT_OF_MEMORY NODE_FAIL PREEMPTED BOOT_FAIL DEADLINE REVOKED}

    proc check {options} {
        foreach program {sbatch squeue scancel} {
            if {[auto_execok $program] eq ""} {
                ::mess::fail IO "-cluster slurm needs Slurm's \"$program\", which is not on the PATH"
            }
        }
        foreach word $options {
            if {[regexp {^(--(array|wrap|wait|chdir|test-only|clusters?)(=|$)|-[aWDM])} $word]} {
                ::mess::fail ARGS "-sbatch cannot have \"$word\": the arrays, their folder and their cluster are set by mess"
            }
            # Tcl's exec would take it for a redirection.
            if {[regexp {^([<>|]|2>|&$)} $word]} {
                ::mess::fail ARGS "-sbatch cannot have the word \"$word\": join it to its option, as in --comment=$word"
            }
        }
    }

    # Returns the program's output. A failure has the code MESS SLURM. The variables by which users
    # narrow what squeue and scancel see must not hide a job.
    proc run {program args} {
        set hidden [lmap name [array names ::env -regexp {^(SQUEUE_|SCANCEL_|SBATCH_WAIT$)}] {string cat --unset=$name}]
        try {
            exec env {*}$hidden $program {*}$args << "" 2>@1
        } trap CHILDSTATUS message - trap CHILDKILLED message {
            ::mess::fail SLURM "$program failed: [regsub {\n?child process exited abnormally$} $message ""]"
        }
    }

    # Submits an array of the command, and returns its number. The log of task i is $stem-i.log.
    proc submit {folder stem count name command options} {
        set locale C
        foreach variable {LANG LC_CTYPE LC_ALL} {
            if {[info exists ::env($variable)] && $::env($variable) ne ""} {
                set locale $::env($variable)
            }
        }
        # The locale says how the names of files are spelt, so it is kept even with --export=NONE.
        set script "#!/bin/sh\nexport LC_ALL=[quoted $locale]\nexec [join [lmap word $command {quoted $word}]]\n"
        ::mess::files::on_disk {
            set channel [open $stem.sh w]
            try {puts -nonewline $channel $script} finally {close $channel}
        }
        # In this name Slurm expands %, and drops a backslash.
        set log [expr {[string first \\ $stem] < 0 ? "[string map {% %%} $stem]-%a.log" : "/dev/null"}]
        set reply [run sbatch --parsable --array=0-[expr {$count - 1}] --job-name=$name --output=$log --no-requeue \
            {*}[where $folder] {*}$options $stem.sh]
        if {![regexp -line {^(\d+)(?:;(.*))?$} $reply -> job cluster]} {
            ::mess::fail SLURM "sbatch gave no job number: $reply"
        }
        ::mess::cluster::work::save_text $cluster $folder/jobs/cluster
        return $job
    }

    # The option that names the cluster of the folder's jobs, if it is another than the local one. Only
    # sbatch reads SBATCH_CLUSTERS, and it may choose among several, so its first choice holds for the run.
    proc where {folder} {
        set cluster [lindex [array get ::env SBATCH_CLUSTERS] 1]
        if {[file exists $folder/jobs/cluster]} {
            set cluster [::mess::cluster::work::load_text $folder/jobs/cluster]
        }
        if {$cluster ne ""} {list --clusters=$cluster}
    }

    proc quoted {word} {
        return '[string map {' '\\''} $word]'
    }

    # What a failure of `submit` means: "size" if a smaller array may pass, now or once others have
    # ended, "passing" if the controller is out of reach, and else "lasting".
    proc trouble {message} {
        switch -regexp -nocase -- $message {
            {invalid job array|(Max|Grp)SubmitJob} {return size}
            {timed out|unable to contact|temporarily|try again|connection refused|zero bytes} {return passing}
        }
        return lasting
    }

    # A dict from each task of the folder's arrays, as job_index, to its state and the reason for it.
    # Tasks that have ended are listed for a while, unless they never started.
    proc states {folder} {
        set states {}
        set lines [run squeue {*}[where $folder] --me --all --array --states=all --noheader --format=%i|%T|%r|%o]
        foreach {- id state reason script} [regexp -all -inline -line {^(\d+_\d+)\|(\w+)\|([^|]*)\|(.*)$} $lines] {
            if {[string first [file tail $folder]/jobs/ $script] >= 0} {
                dict set states $id [list $state $reason]
            }
        }
        return $states
    }

    # Those of the states whose tasks may yet do something.
    proc alive {states} {
        variable ended
        dict filter $states script {- state} {expr {[lindex $state 0] ni $ended}}
    }

    proc cancel {folder jobs} {
        run scancel --quiet {*}[where $folder] {*}$jobs
    }
}
