# An experiment: a corpus that stays open while system after system is tried on it.

namespace eval ::mess::experiment {
    variable corpus_options [concat {
        {-channel  n|mix "" "the channel to take from files that have several, or their mean"}
        {-simulate list  "" "also score the tests through \"form channel\": a preset, or its options"}
        {-allow-overlap   ?bool? "" "run although the system has heard what it is tested on; every output says so"}
        {-skip-unreadable ?bool? "" "leave out unreadable recordings and their trials; every output counts them"}
    } [list $::mess::bandwidth::option] $::mess::corpus::options]
    variable corpus_flags [lmap option $corpus_options {lindex $option 0}]

    proc run_defaults {} {
        list -lists * -scores {} -progress ::mess::progress::show {*}$::mess::costs::unset_options {*}$::mess::cluster::unset_options
    }

    # A run or a training defaults to the best system, and the workbench to the quick one whose
    # filters it is there to vary.
    proc system_options {default} {
        list [list -system name|file $default "a built-in system, or a system file of your own"] \
            {-set dict "" "values for the system's options, as in {mix 128 cutoff 8}"}
    }
}

oo::class create ::mess::experiment::Experiment {
    variable opening folder corpus channel bandwidth bands simulate allows_overlap skips lengths plans leaks last fronts warned memory recordings notes

    constructor {where options} {
        set opening [list $where $options]
        set folder $where
        set channel [dict get $options -channel]
        set bandwidth [::mess::bandwidth::require [dict get $options -bandwidth]]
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
        set memory [::mess::reuse::Memory create [self namespace]::memory]
        lassign {0} warned notes bands lengths plans leaks last fronts
    }

    method try {args} {
        set options [list -system proposed -set {} -script {} {*}[::mess::experiment::run_defaults]]
        if {[llength $args] % 2 || [dict size [dict merge $options $args]] > [dict size $options]} {
            ::mess::fail ARGS "bad options \"$args\": must be [join [dict keys $options] {, }], each with a value"
        }
        set options [dict merge $options $args]
        set scores [::mess::files::path [dict get $options -scores]]
        ::mess::outputs::guarding [if {$scores ne ""} {list -scores [::mess::outputs::scores $scores]}] {
            set results [my conduct [::mess::recipe::new {*}[::mess::dicts::pick $options {-system -set -script}]] [expr {!$skips}] $options]
        }
        set given [dict filter [dict filter $options key -system -set -script -lists -costs -prior -cmiss -cfa] script {name value} {
            expr {$value ne "" && "$name $value" ne "-lists *"}
        }]
        set origin [dict create command "\[[my command]\] try $given" scripts [dict get $last scripts] \
            settings [dict merge [my settings] [dict filter $last key band] [list system [dict get $options -system]] [dict get $last settings]]]
        dict map {- result} $results {dict replace $result origin $origin}
    }

    # Every stage of the next run will run, and so can be timed.
    method forget {} {
        $memory begin {train "" enroll ""}
    }

    # The Tcl that opens it.
    method command {} {
        ::mess::study::command experiment [list $folder] $::mess::experiment::corpus_options [lindex $opening 1]
    }

    # Unless it is strict, recordings that prove unreadable are only among the remarks.
    method conduct {recipe strict options} {
        set options [dict merge [::mess::experiment::run_defaults] $options]
        ::mess::cluster::check $options
        my Reread
        try {
            ::mess::system::with system $recipe {
                set plan [dict replace [my Plan $options] strict $strict remarks {}]
                set band narrow
                if {[$system can_widen]} {
                    lassign [my Band [dict get $options -lists]] band remarks
                    dict set plan remarks $remarks
                } elseif {$bandwidth eq "wide"} {
                    ::mess::progress::warn "the system has no wide-band form, so -bandwidth does not change it"
                }
                if {$band eq "narrow"} {
                    set results [my Run $system $plan $options]
                } else {
                    ::mess::system::with wide [::mess::recipe::widened $recipe] {set results [my Run $wide $plan $options]}
                }
            }
        } finally {
            ::mess::progress::clear
        }
        return $results
    }

    method Run {system plan options} {
        set setup [my Setup $system $plan [dict get $options -progress]]
        dict set plan remarks [dict merge [dict get $plan remarks] [dict get $corpus remarks] [my Leaks [dict get $options -lists] $setup]]
        set cache [mess cache]
        ::mess::cluster::with_stages stages $setup $system [dict get $options -progress] $options [dict filter $plan key groups simulate] {
            $stages reuse $memory [namespace code {my State}]
            set results [mess scope {::mess::runner::conduct $stages $plan}]
        }
        my WatchCache [list [dict get $setup front] [$system copies]] $cache [mess cache]
        set last [dict create settings [$system settings] microseconds [$system microseconds] \
            tested [::mess::runner::tests_of [dict get $plan groups]] scripts [::mess::recipe::scripts [$system recipe]] \
            {*}[if {[dict exists $setup front -wideband]} {list band "wide, to 8 kHz"}]]
        set lists [dict get $options -lists]
        if {![dict exists $notes $lists]} {
            dict set notes $lists [my Notes [dict get $last tested] $setup]
        }
        dict map {- result} $results {dict replace $result trials [det annotate [dict get $result trials] {*}[dict get $notes $lists]]}
    }

    # A command may read more than the files among its words.
    method State {} {
        if {![info exists recordings]} {
            set sources [concat [my sources train] [my sources enroll] [my sources test]]
            set recordings [if {1 ni [lmap source $sources {::mess::sources::is_command $source}]} {::mess::sources::all_files $sources}]
        }
        set stamps [::mess::library stamp -files $recordings]
        if {"" ni $stamps} {return $stamps}
    }

    # The options of "det annotate". The length of a command's output is only guessed beforehand.
    method Notes {tests setup} {
        lassign [list {} {} [::mess::analysis::least_rate [dict get $setup front]]] speakers seconds rate
        foreach id $tests {
            dict set speakers $id [dict get $corpus test $id speaker]
            set source [dict get $corpus test $id source]
            if {![::mess::sources::is_command $source]} {
                dict set seconds $id [expr {[dict get $setup lengths $source] / double($rate)}]
            }
        }
        list -speakers $speakers -seconds $seconds
    }

    # What ::mess::bandwidth::choose says of the recordings of the lists that match.
    method Band {pattern} {
        if {![dict exists $bands $pattern]} {
            set tests [::mess::utterances::sources [dict get $corpus test] [::mess::runner::tests_of [dict get $plans $pattern groups]]]
            set parts [dict create background [list [my sources train] {}] enrolment [list [my sources enroll] {}] tests [list $tests {}]]
            if {$simulate ne ""} {
                dict set parts "simulated tests" [list $tests $simulate]
            }
            dict set bands $pattern [::mess::bandwidth::choose $bandwidth $parts $channel]
        }
        dict get $bands $pattern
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
        lmap source [my sources $part] {::mess::sources::origin $source}
    }

    method sources {part} {
        if {$part ni {train enroll test}} {
            ::mess::fail ARGS "expected train, enroll or test but got \"$part\""
        }
        ::mess::utterances::all_sources [dict get $corpus $part]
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
        lassign [lmap part {train enroll} {dict size [::mess::utterances::by_speaker [dict get $corpus $part]]}] speakers models
        set background "$speakers speakers in [dict size [dict get $corpus train]] recordings [dict get [lindex $opening 1] -background]"
        dict filter [dict create corpus $folder background [string trim $background] \
            enrolment "$models models from [dict size [dict get $corpus enroll]] recordings" tests "[dict size [dict get $corpus test]] recordings" trials [dict get [lindex $opening 1] -trials] \
            channel $channel simulate $simulate] value ?*
    }

    # The option values of the last system tried, and the microseconds in each of its stages.
    method last {} {
        dict filter $last key settings microseconds
    }

    # The seconds of audio in the background, in enrolment and in the last tests scored.
    method seconds {} {
        if {![dict exists $last tested]} {
            ::mess::fail VALUE "no system has been tried yet"
        }
        dict map {part ids} [list train [dict keys [dict get $corpus train]] \
                enroll [dict keys [dict get $corpus enroll]] test [dict get $last tested]] {
            ::mess::analysis::seconds [::mess::utterances::sources [dict get $corpus $part] $ids]
        }
    }

    # Text that changes if anything does that a result depends on.
    method fingerprint {} {
        set sources [concat [my sources train] [my sources enroll] [my sources test]]
        set lists [::mess::sources::from_files [dict get $corpus files]]
        list [dict remove $corpus trials] $channel $bandwidth $simulate [::mess::sources::state [list {*}$sources {*}$lists]]
    }

    # That of run/stages.tcl, after every check of the recordings that can be made before the long work.
    method Setup {system plan progress} {
        set front [dict replace [$system front_end] -channel $channel]
        set rate [::mess::analysis::least_rate $front]
        set calibration [::mess::calibration::of $system]
        set sources [concat [my sources train] [my sources enroll] \
            [::mess::utterances::sources [dict get $corpus test] [::mess::runner::tests_of [dict get $plan groups]]]]
        set unread [lmap source $sources {
            if {[dict exists $lengths $rate $source]} continue
            set source
        }]
        if {[::mess::sources::are_features $sources] && [llength [$system copies]] && ![dict size $last]} {
            ::mess::progress::warn "channels cannot be simulated on features, so the system's copies are plain repeats"
        }
        {*}$progress "checking the corpus" 0 0
        foreach source $unread length [::mess::analysis::survey $unread $front $skips] {
            dict set lengths $rate $source $length
        }
        dict create corpus [dict filter $corpus key train enroll test] front $front lengths [dict get $lengths $rate] \
            calibration $calibration skips $skips
    }

    # The remark on overlap in the lists that match, if there is any and it is allowed.
    method Leaks {pattern setup} {
        if {![dict exists $leaks $pattern]} {
            dict set leaks $pattern [::mess::overlap::find $corpus [dict get $plans $pattern groups] \
                [dict get $setup lengths] [dict get $setup front]]
        }
        if {[llength [dict get $leaks $pattern]] && !$allows_overlap} {
            ::mess::overlap::refuse $folder [dict get $leaks $pattern]
        }
        dict filter [list overlap [dict get $leaks $pattern]] value ?*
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

    # Most of the plan of run/runner.tcl, for the trial lists that match the pattern of -lists.
    method Plan {options} {
        if {![llength [my lists]] && [dict get $options -scores] eq ""} {
            ::mess::fail ARGS "\"$folder\" has an index but no key, so all that it can give is \"mess run\" with -scores"
        }
        set pattern [dict get $options -lists]
        if {![dict exists $plans $pattern]} {
            set trials [dict filter [dict get $corpus trials] key $pattern]
            if {$pattern eq "*" && [dict exists $corpus groups]} {
                set groups [dict get $corpus groups]
            } elseif {[dict size $trials]} {
                set groups [det groups [dict values $trials]]
            } else {
                ::mess::fail VALUE "no trial list matches \"$pattern\": there are [join [my lists] {, }]"
            }
            dict set plans $pattern [dict create trials $trials groups $groups]
        }
        dict replace [dict get $plans $pattern] sexes [dict get $corpus sexes] costs [::mess::costs::from $options] \
            simulate $simulate scores [::mess::files::path [dict get $options -scores]]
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
        if {[::mess::study::is_experiment $corpus]} {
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
                if {[dict get $options -export] ne ""} {
                    mess export $results [dict get $options -export]
                }
                dict replace [::mess::results::report $results] title "Speaker verification"
            }
        }
        return $results
    }

    ::mess::options::define {experiment corpus} "Opens a corpus, on which to try system after system." \
        $corpus_options ::mess::experiment::open -files corpus

    ::mess::options::define {run corpus} "Trains, enrols and scores on a corpus, and gives its error rates." \
        [concat [system_options robust] {{-scores file "" "write a line of \"model test score\" for every trial" scores}} \
            {{-export file "" "write every trial as CSV, with its label, speakers, duration and condition" file_alone}} \
            $corpus_options $::mess::costs::options $::mess::cluster::options $::mess::study::output_options] ::mess::experiment::run \
        -files corpus -program {topic Experiments show {mess table} one_pass 1}
}
