# The Tcl half of the Mess package.

namespace eval ::mess {
    variable home [file dirname [file normalize [info script]]]

    # The files of each folder, from the lowest layer up. A file may use only those before it. One with a
    # question mark is read by its user, when it is first needed.
    variable layers {
        core       {progress dicts files remarks outputs inputs memory options}
        corpus     {sources features analysis utterances listing kaldi background folder nist protocol corpus}
        system     {recipe script system sandbox round_trip fingerprint}
        report     {costs results tables ?plot/* plot study}
        run        {calibration overlap stages runner}
        cluster    {?work ?slurm ?task ?jobs ?helpers ?shared_stages cluster ?start}
        experiment {experiment evaluation journal sweep compare}
        trained    {names privacy store verifier evidence voices cohort training enrolment verification}
        studies    {handsets variability searches importance thesis_systems projection ldafilters*}
        lab        {?setting ?link ?window ?load ?worker lab}
        cli        {program completion shell}
    }
    variable is_loaded 0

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

    # The layers are read when "mess" first needs them, which a script of the seven packages never does.
    proc load_library {args} {
        variable layers
        variable is_loaded
        if {$is_loaded} return
        dict for {folder names} $layers {
            read_scripts $folder [lsearch -all -inline -not $names {\?*}]
        }
        set is_loaded 1
        return
    }

    namespace ensemble configure ::mess -unknown ::mess::load_library
    trace add execution ::mess::commands::mess::help enter ::mess::load_library
    trace add execution ::mess::commands::mess::describe enter ::mess::load_library
}
