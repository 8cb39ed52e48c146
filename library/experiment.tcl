# An experiment: a corpus that stays open while system after system is tried on it.

namespace eval ::mess::experiment {
    variable corpus_options [concat {
        {-channel  n|mix "" "the channel to take from files that have several, or their mean"}
        {-simulate list  "" "also score the tests through \"form channel\": a preset, or its options"}
        {-allow-overlap   ?bool? "" "run although the system has heard what it is tested on; every output says so"}
        {-skip-unreadable ?bool? "" "leave out unreadable recordings and their trials; every output counts them"}
    } $::mess::corpus::options]
    variable corpus_flags [lmap option $corpus_options {lindex $option 0}]

    # A run or a training defaults to the best system, and the workbench to the quick one whose
    # filters it is there to vary.
    proc system_options {default} {
        list [list -system name|file $default "a built-in system, or a system file of your own"] \
            {-set dict "" "values for the system's options, as in {mix 128 cutoff 8}"}
    }
}

oo::class create ::mess::experiment::Experiment {
    variable opening folder corpus channel simulate allows_overlap skips lengths plans last fronts warned

    constructor {where options} {
        set opening [list $where $options]
        set folder $where
        set channel [dict get $options -channel]
        set simulate [dict get $options -simulate]
        lassign [lmap name {-allow-overlap -skip-unreadable} {string is true -strict [dict get $options $name]}] allows_overlap skips
        if {$simulate ne "" && ![string match -* $simulate]} {
            set simulate [list -preset $simulate]
        }
        if {$simulate ne ""} {
            set simulate [list -vary 1 {*}$simulate]
            form channel [mx zeros 1 1 -rate 8000] {*}$simulate
        }
        set corpus [::mess::corpus::read $folder $options]
        if {$simulate ne "" && [::mess::sources::are_features [my sources test]]} {
            ::mess::fail ARGS "-simulate needs audio, and this corpus is read from feats.scp"
        }
        lassign {0} warned lengths plans last fronts
    }

    method try {args} {
        my attempt [expr {!$skips}] {*}$args
    }

    # As `try`. Unless it is strict, recordings that prove unreadable are only among the remarks.
    method attempt {strict args} {
        set options [list -system proposed -set {} -script {} -lists * -scores {} -progress ::mess::progress::show \
            {*}$::mess::costs::unset_options {*}$::mess::cluster::unset_options]
        if {[llength $args] % 2 || [dict size [dict merge $options $args]] > [dict size $options]} {
            ::mess::fail ARGS "bad options \"$args\": must be [join [dict keys $options] {, }], each with a value"
        }
        set options [dict merge $options $args]
        ::mess::cluster::check $options
        set scores [::mess::options::path [dict get $options -scores]]
        ::mess::outputs::guarding [if {$scores ne ""} {list -scores [::mess::outputs::scores $scores]}] {
            my Reread
            set system [::mess::system::open {*}[lmap name {-system -set -script} {dict get $options $name}]]
            try {
                set run [dict replace [my Prepare $system $options] strict [string is true $strict]]
                set cache [mess cache]
                ::mess::cluster::with_run run $options {
                    set results [mess scope {::mess::runner::conduct $run $scores}]
                }
                my WatchCache [list [dict get $run front] [::mess::system::copies $system]] $cache [mess cache]
                set last [dict create settings [::mess::system::settings $system] \
                    microseconds [set ${system}::microseconds] tested [dict get $run tested]]
            } finally {
                ::mess::progress::clear
                namespace delete $system
            }
        }
        return $results
    }

    # The corpus is read once, but it is an input of every command that is given the experiment.
    method Reread {} {
        if {$::mess::outputs::are_at_risk} {
            ::mess::library reading [concat [dict get $corpus files] {*}[lmap part {train enroll test} {
                ::mess::sources::all_files [my sources $part]
            }]]
        }
    }

    method skips {} {
        return $skips
    }

    method files {part} {
        ::mess::sources::files [my sources $part]
    }

    method sources {part} {
        if {$part ni {train enroll test}} {
            ::mess::fail ARGS "expected train, enroll or test but got \"$part\""
        }
        ::mess::runner::sources $corpus $part [dict keys [dict get $corpus $part]]
    }

    method lists {{pattern *}} {
        dict keys [dict get $corpus trials] $pattern
    }

    # The arguments with which another process opens the same experiment.
    method opening {} {
        return $opening
    }

    # What a report says of the corpus.
    method settings {} {
        set background "[dict size [::mess::corpus::by_speaker [dict get $corpus train]]] speakers [dict get [lindex $opening 1] -background]"
        dict filter [dict create corpus $folder background [string trim $background] trials [dict get [lindex $opening 1] -trials] \
            channel $channel simulate $simulate] value ?*
    }

    # The option values of the last system tried, and the microseconds in each of its stages.
    method last {} {
        dict remove $last tested
    }

    # The seconds of audio in the background, in enrolment and in the last tests scored.
    method seconds {} {
        if {![dict exists $last tested]} {
            ::mess::fail VALUE "no system has been tried yet"
        }
        dict map {part ids} [list train [dict keys [dict get $corpus train]] \
                enroll [dict keys [dict get $corpus enroll]] test [dict get $last tested]] {
            ::mess::sources::seconds [::mess::runner::sources $corpus $part $ids]
        }
    }

    # Text that changes if anything does that a result depends on.
    method fingerprint {} {
        set sources [concat [my sources train] [my sources enroll] [my sources test]]
        set lists [::mess::sources::from_files [dict get $corpus files]]
        list [dict remove $corpus trials] $channel $simulate [::mess::sources::stamps [list {*}$sources {*}$lists] settled]
    }

    # The state of a run, after every check that can be made before the long work.
    method Prepare {system options} {
        if {![llength [my lists]] && [dict get $options -scores] eq ""} {
            ::mess::fail ARGS "\"$folder\" has an index but no key, so all that it can give is \"mess run\" with -scores"
        }
        set pattern [dict get $options -lists]
        set run [dict replace [dict merge $corpus [my Plan $pattern]] costs [::mess::costs::from $options] skips $skips]
        set front [dict replace [::mess::system::front_end $system] -channel $channel]
        set rate [dict get $front -rate]
        set sources [concat [my sources train] [my sources enroll] \
            [::mess::runner::sources $run test [dict get $run tested]]]
        set unread [lmap source $sources {
            if {[dict exists $lengths $rate $source]} continue
            set source
        }]
        if {[::mess::sources::are_features $sources] && [llength [::mess::system::copies $system]] && ![dict size $last]} {
            ::mess::progress::warn "channels cannot be simulated on features, so the system's copies are plain repeats"
        }
        {*}[dict get $options -progress] "checking the corpus" 0 0
        foreach source $unread length [::mess::analysis::survey $unread $front $skips] {
            dict set lengths $rate $source $length
        }
        set run [dict replace $run system $system front $front lengths [dict get $lengths $rate] \
            calibration [::mess::system::calibration $system] simulate $simulate \
            progress [dict get $options -progress]]
        if {![dict exists $run leaks]} {
            dict set plans $pattern leaks [::mess::overlap::find $run]
        }
        if {[llength [set leaks [dict get $plans $pattern leaks]]]} {
            if {!$allows_overlap} {
                ::mess::overlap::refuse $folder $leaks
            }
            dict set run remarks overlap $leaks
        }
        dict remove $run leaks
    }

    # Warns, once, if a front end that has run before had analyses that the cache found no room for.
    # A run that needs fewer than the cache holds has only lost some to other front ends.
    method WatchCache {front before after} {
        lassign [lmap key {hits misses entries} {expr {[dict get $after $key] - [dict get $before $key]}}] hits misses kept
        dict incr fronts $front
        if {[dict get $fronts $front] > 1 && $misses > max(0, $kept) && $hits + $misses > [dict get $after entries] &&
                2 * [dict get $after bytes] + 1e6 > [dict get $after budget] && !$warned} {
            set warned 1
            ::mess::progress::warn "the corpus does not fit the cache of [dict get $after budget] bytes, so audio\
                is read again for each system: in Tcl, \"mess cache -budget\" raises it"
        }
    }

    # The trial lists that match the pattern, and the scoring that they ask for.
    method Plan {pattern} {
        if {![dict exists $plans $pattern]} {
            set trials [dict filter [dict get $corpus trials] key $pattern]
            if {$pattern eq "*" && [dict exists $corpus groups]} {
                set groups [dict get $corpus groups]
            } elseif {[dict size $trials]} {
                set groups [det groups [dict values $trials]]
            } else {
                ::mess::fail VALUE "no trial list matches \"$pattern\": there are [join [my lists] {, }]"
            }
            dict set plans $pattern [dict create trials $trials groups $groups \
                tested [concat {*}[lmap group $groups {lindex $group 1}]]]
        }
        dict get $plans $pattern
    }
}

namespace eval ::mess::experiment {
    proc open {folder options} {
        Experiment new $folder $options
    }

    # Runs the body with the variable set to an experiment: the one given, or else one on that
    # folder, which lasts until the body ends.
    proc with {variable corpus options body} {
        upvar 1 $variable experiment
        if {[string match ::* $corpus] && [info object isa object $corpus]} {
            variable corpus_flags
            foreach {flag -} [dict filter [dict filter $options key {*}$corpus_flags] value ?*] {
                ::mess::fail ARGS "give $flag to \"mess experiment\", when it is opened"
            }
            set experiment $corpus
            return [uplevel 1 $body]
        }
        set experiment [open $corpus $options]
        try {
            uplevel 1 $body
        } finally {
            $experiment destroy
        }
    }

    proc run {corpus options} {
        ::mess::cluster::check $options
        ::mess::costs::from $options
        ::mess::study::with_outputs $options {
            with experiment $corpus $options {
                set results [$experiment try {*}[dict filter $options key -system -set -scores -costs -prior -cmiss -cfa] \
                    {*}[::mess::cluster::own_options $options]]
                set settings [dict merge [$experiment settings] [list system [dict get $options -system]] \
                    [dict get [$experiment last] settings]]
                dict replace [::mess::results::report $results $settings] title "Speaker verification"
            }
        }
        return $results
    }

    ::mess::options::define {experiment corpus} "Opens a corpus, on which to try system after system." \
        $corpus_options ::mess::experiment::open -files corpus

    ::mess::options::define {run corpus} "Trains, enrols and scores on a corpus, and gives its error rates." \
        [concat [system_options robust] {{-scores file "" "write a line of \"model test score\" for every trial" scores}} \
            $corpus_options $::mess::costs::options $::mess::cluster::options $::mess::study::output_options] ::mess::experiment::run \
        -files corpus -program {show {mess table} one_pass 1}
}
