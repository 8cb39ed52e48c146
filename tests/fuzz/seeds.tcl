# usage: tclsh8.6 seeds.tcl NAME FOLDER
# Runs NAME.tcl in the folder, with Mess and the helpers of the Tcl tests. Each file that it leaves
# there is a seed: it can write them with any command, or call `seed`. Keep them to a few kilobytes.

lassign $argv target folder
set argv [list -tmpdir [file dirname $folder]]
set here [file dirname [file normalize [info script]]]
source [file join $here .. tcl support.tcl]

proc seed {bytes} {
    set channel [open seed-[incr ::seeds] wb]
    puts -nonewline $channel $bytes
    close $channel
}

file mkdir $folder
cd $folder
source -encoding utf-8 [file join $here $target.tcl]
tcltest::cleanupTestsHook
