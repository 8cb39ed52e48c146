# Runs every .test file here, each in its own process and a scratch folder.

package require tcltest 2.5

# The tests expect text in UTF-8, which a container's C locale would not give them.
if {[encoding system] ne "utf-8"} {
    set env(LC_ALL) C.UTF-8
}

close [file tempfile scratch]
file delete $scratch
file mkdir $scratch
tcltest::configure -testdir [file dirname [file normalize [info script]]] -tmpdir $scratch {*}$argv
set failed [tcltest::runAllTests]
file delete -force $scratch
exit $failed
