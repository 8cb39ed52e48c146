# The program of a task: tclsh start.tcl STEM. It uses the packages that it lies in.

set dir [file dirname [file dirname [info script]]]
source [file join $dir pkgIndex.tcl]
package require Mess
::mess::load_library
::mess::cluster::load
::mess::cluster::task::main {*}$argv $env(SLURM_ARRAY_TASK_ID)
