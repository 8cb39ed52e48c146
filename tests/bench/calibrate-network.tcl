# Prints what "mess init" needs of a network, for its entry in library/system/networks.tcl: the
# calibration of its plain cosines in both bands, from trials among a wide-band corpus's speakers.
#
#     tclsh8.6 tests/bench/calibrate-network.tcl CORPUS NETWORK

package require Mess
lassign $argv corpus network
set folder [exec mktemp -d]
try {
    # No back end is trained. The simulated copies stand for a change of session.
    set system [open $folder/plain.tcl w]
    puts $system "extends neural {rank 0 copies 1}\ncalibrate -speakers 100"
    close $system
    mess train $corpus -out $folder/system -system $folder/plain.tcl -set [list model $network] -bandwidth wide
    set trained [mess load $folder/system/system.mess]
} finally {
    file delete -force $folder
}

proc rounded {form} {
    list weights [lmap weight [dict get $form weights] {format %.4g $weight}] \
        strangers [dict map {- value} [dict get $form strangers] {format %.4g $value}]
}
puts [list signature [::mess::networks::signature [lindex [dict get $trained needs] 0]]]
puts [list calibration [list {*}[rounded $trained] wide [rounded [dict get $trained wide]]]]
