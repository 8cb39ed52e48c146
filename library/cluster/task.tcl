# One task, in a process of its own on a node.

namespace eval ::mess::cluster::task {
    variable home "" warnings {}

    # The words that start a task, but for the stem of its array's files.
    proc program {} {
        set tclsh [info nameofexecutable]
        if {![string match tclsh* [file tail $tclsh]]} {
            set tclsh tclsh[info tclversion]
        }
        list $tclsh [file join $::mess::home cluster start.tcl]
    }

    proc main {stem index} {
        variable home
        lassign [lindex [::mess::cluster::work::load_text $stem.tasks] $index] name command
        set home [file dirname [file dirname $stem]]/tasks/$name
        ::mess::store::make_folder $home
        interp alias {} ::mess::progress::warn {} lappend [namespace current]::warnings
        try {
            # The memory budget follows the allocation by itself.
            if {[info exists ::env(SLURM_CPUS_ON_NODE)]} {
                mess threads $::env(SLURM_CPUS_ON_NODE)
            }
            ::mess::remarks::collecting - {
                ::mess::inputs::recording {finish [[lindex $command 0] $home {*}[lrange $command 1 end]]}
            }
        } on error {message details} {
            puts stderr [dict get $details -errorinfo]
            ::mess::cluster::work::save_text [list $message [dict get $details -errorcode] [dict get $details -errorinfo]] \
                $home/error-[file tail $stem]
            exit 2
        }
    }

    # Ends the task, from any depth. All else that it saves must have been saved.
    proc finish {result} {
        variable home
        variable warnings
        ::mess::cluster::work::save_text [list $result $warnings $::mess::remarks::ledger $::mess::inputs::record] $home/done
        exit
    }
}
