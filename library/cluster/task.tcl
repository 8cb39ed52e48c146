# One task, in a process of its own on a node.

namespace eval ::mess::cluster::task {
    variable warnings {}

    # The words that start a task, but for the stem of its array's files.
    proc program {} {
        set tclsh [info nameofexecutable]
        if {![string match tclsh* [file tail $tclsh]]} {
            set tclsh tclsh[info tclversion]
        }
        list $tclsh [file join $::mess::home cluster start.tcl]
    }

    proc main {stem index} {
        variable warnings
        lassign [lindex [::mess::cluster::work::load_text $stem.tasks] $index] name command
        set home [file dirname [file dirname $stem]]/tasks/$name
        ::mess::files::make_folder $home
        interp alias {} ::mess::progress::warn {} lappend [namespace current]::warnings
        try {
            # The memory budget follows the allocation by itself.
            if {[info exists ::env(SLURM_CPUS_ON_NODE)]} {
                mess threads $::env(SLURM_CPUS_ON_NODE)
            }
            ::mess::inputs::recording {
                ::mess::remarks::collecting ledger {set result [[lindex $command 0] $home {*}[lrange $command 1 end]]}
                ::mess::cluster::work::save_text [dict create result $result warnings $warnings ledger $ledger \
                    record $::mess::inputs::record] $home/done
            }
        } on error {message details} {
            puts stderr [dict get $details -errorinfo]
            ::mess::cluster::work::save_text [list $message [dict get $details -errorcode] [dict get $details -errorinfo]] \
                $home/error-[file tail $stem]
            exit 2
        }
    }
}
