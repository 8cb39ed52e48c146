# The Tcl half of the Mess package.

namespace eval ::mess {
    variable home [file dirname [file normalize [info script]]]

    # Raises an error with the code that the compiled commands would give it.
    proc fail {category message} {
        return -code error -errorcode [list MESS $category] $message
    }
}

apply {{} {
    foreach part {
        progress memory options program system sources features corpus kaldi folder protocol parallel analysis results tables runner identity cluster study experiment
        calibration journal sweep compare plot lab completion shell
        sandbox store portable training verification
    } {
        source -encoding utf-8 [file join $::mess::home $part.tcl]
    }
    foreach study [lsort [glob -nocomplain -directory [file join $::mess::home studies] *.tcl]] {
        source -encoding utf-8 $study
    }
}}
