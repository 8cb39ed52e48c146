# The Tcl half of the Mess package.

namespace eval ::mess {
    variable home [file dirname [file normalize [info script]]]

    # Raises an error with the code that the compiled commands would give it.
    proc fail {category message} {
        return -code error -errorcode [list MESS $category] $message
    }
}

# The rest is read when "mess" first needs it, which a script of the seven packages never does.
namespace eval ::mess {
    variable unread {
        progress memory options outputs inputs costs remarks program system sources features listing corpus kaldi
        folder protocol nist overlap parallel analysis results tables runner identity cluster study experiment
        calibration journal sweep compare plot lab completion shell sandbox portable
        trained/{store,names,privacy,verifier,evidence}
        trained/training trained/enrolment trained/cohort trained/verification studies/*
    }

    proc load_library {args} {
        variable home
        variable unread
        while {[llength $unread]} {
            foreach file [lsort [glob -directory $home [lindex $unread 0].tcl]] {
                uplevel #0 [list source -encoding utf-8 $file]
            }
            set unread [lrange $unread 1 end]
        }
    }

    namespace ensemble configure ::mess -unknown ::mess::load_library
    trace add execution ::mess::commands::mess::help enter ::mess::load_library
    trace add execution ::mess::commands::mess::describe enter ::mess::load_library
}
