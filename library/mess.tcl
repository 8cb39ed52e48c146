# The Tcl half of the Mess package.

namespace eval ::mess {
    variable home [file dirname [file normalize [info script]]]

    # The files of each folder, from the lowest layer up. A file may use only those before it. One with a
    # question mark is read by its user, when it is first needed.
    variable layers {
        core       {progress dicts files remarks outputs inputs memory options}
        corpus     {sources features analysis bandwidth utterances listing kaldi background folder nist protocol corpus}
        system     {networks recipe script system sandbox round_trip fingerprint}
        report     {costs results verdict breakdown tables latex ?plot/* plot study}
        run        {calibration overlap reuse stages runner}
        cluster    {?work ?slurm ?task ?jobs ?helpers ?shared_stages cluster ?start}
        experiment {experiment evaluation journal sweep errors compare rivals}
        trained    {names privacy store verifier evidence voices cohort training init enrolment verification}
        studies    {handsets variability modulation searches importance thesis_systems projection ldafilters*}
        lab        {?setting ?link ?window ?load ?worker lab}
        cli        {program completion shell}
    }
    variable unread $layers

    # Raises an error with the code that the compiled commands would give it.
    proc fail {category message} {
        return -code error -errorcode [list MESS $category] $message
    }

    proc read_scripts {folder patterns} {
        variable home
        foreach pattern $patterns {
            foreach file [lsort [glob -directory $home/$folder $pattern.tcl]] {
                uplevel #0 [list source -encoding utf-8 $file]
            }
        }
    }

    # Reads layers until that command exists, or else all of them. A script of the seven packages needs none.
    proc load_library {{module ""} {verb ""}} {
        variable unread
        while {[llength $unread] && [namespace which ::mess::commands::${module}::$verb] eq ""} {
            read_scripts [lindex $unread 0] [lsearch -all -inline -not [lindex $unread 1] {\?*}]
            set unread [lrange $unread 2 end]
        }
    }

    namespace ensemble configure ::mess -unknown {apply {{- verb args} {::mess::load_library mess $verb}}}
    variable verb
    foreach verb {help describe} {
        trace add execution ::mess::commands::mess::$verb enter {apply {{call -} {::mess::load_library {*}[lrange $call 1 2]}}}
    }
    unset verb
}
