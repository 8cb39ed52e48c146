# An open system, as a run uses it: its stages, and what its declarations come to.

namespace eval ::mess::system {
    # Runs the body with the variable set to the system. `confine` makes the interpreter for its code.
    proc with {variable recipe body {confine ""}} {
        upvar 1 $variable system
        set system [System new $recipe $confine]
        try {
            uplevel 1 $body
        } finally {
            $system destroy
        }
    }

    # Opens it, only to fail if that fails. Returns its recipe, with the files that it extends.
    proc check {recipe} {
        with system $recipe {dict remove [$system recipe] needs}
    }
}

oo::class create ::mess::system::System {
    superclass ::mess::script::Script
    variable space declared microseconds running

    constructor {args} {
        next {*}$args
        set running ""
        if {[my filters]} {
            my alias ${space}::filtering^ [self namespace]::my Filtering
            my inside trace add execution ${space}::filter enter ${space}::filtering^
        }
    }

    # A proc that is only a helper by that name would be applied twice.
    method Filtering {args} {
        if {$running ne "filter"} {
            ::mess::fail ARGS "\"filter\" is a stage, which has run already: give your own proc another name"
        }
    }

    # By stage, so far.
    method microseconds {} {
        lappend microseconds
    }

    # Calls a stage, timing it and naming it in any error.
    method call {stage args} {
        set start [clock microseconds]
        set running $stage
        try {
            ::mess::inputs::watching {my inside ${space}::$stage {*}$args}
        } on error {message details} {
            return -options $details "in the system's \"$stage\": $message"
        } finally {
            dict incr microseconds $stage [expr {[clock microseconds] - $start}]
        }
    }

    # Whether it has replaced the baseline's filter, which does nothing.
    method filters {} {
        llength [my inside info procs ${space}::filter^]
    }

    # `namer` is a command that gives the name of the utterance at a place, for a message.
    method features {energies masks namer} {
        if {[my filters]} {
            set energies [my Matrices filter $namer $energies $masks]
            if {[llength [set words [my Cepstra]]]} {
                set energies [form dct $energies {*}[lindex $words 0]]
            }
        }
        my Matrices features $namer $energies $masks
    }

    method Matrices {stage namer energies masks} {
        set result [my call $stage $energies $masks]
        if {[catch {::mess::library finite $result} finite] || [llength $finite] != [llength $masks]} {
            ::mess::fail VALUE "the system's \"$stage\" must return a matrix for each utterance"
        }
        if {[set place [lsearch $finite 0]] >= 0} {
            ::mess::fail VALUE "the system's \"$stage\" gives NaN, or a value that is infinite or far too large, for [{*}$namer $place]"
        }
        return $result
    }

    # A filter sees log band energies, so it comes between the two halves of "form mfcc". Returns a list of
    # the options of the second half, or an empty list if there is none to do.
    method Cepstra {} {
        set options [lassign [my WithOptions [dict get $declared analysis]] verb]
        if {![my filters] || $verb in {fbank spectrum}} return
        if {$verb ne "mfcc"} {
            ::mess::fail VALUE "\"filter\" works on log band energies, which \"analysis $verb\" has not: filter within \"features\""
        }
        list [dict filter $options key -style -count -lifter -energy]
    }

    method embeds {} {
        dict exists $declared embedding
    }

    # Utterances as `score` takes them: their features, unless the system names a proc for that.
    method embed {background tests} {
        if {![my embeds]} {return $tests}
        set vectors [my call [lindex [dict get $declared embedding] 0] $background $tests]
        if {[llength $vectors] != [llength $tests]} {
            ::mess::fail VALUE "the system's \"embedding\" must return a value for each utterance"
        }
        return $vectors
    }

    method scores {background models tests} {
        my scores_of_embedded $background $models [my embed $background $tests]
    }

    method scores_of_embedded {background models tests} {
        set scores [my call score $background $models $tests]
        if {[catch {mx size [mx new $scores]} size] || $size ne [list [llength $tests] [llength $models]]} {
            ::mess::fail VALUE "the system's \"score\" must return, for each test, a number for each model"
        }
        return $scores
    }

    # Whether it has a wide-band form, which is not the one that is open.
    method can_widen {} {
        expr {[dict exists $declared wideband] && ![my IsWide]}
    }

    # The sample rates, and the commands that turn audio into energies and a speech mask.
    method front_end {} {
        set front [concat {*}[lmap word {rate analysis detector squeeze} {list -$word [my WithOptions [dict get $declared $word]]}] \
            [if {[my IsWide]} {list -wideband 1}]]
        if {[llength [my Cepstra]]} {
            dict set front -analysis [list fbank {*}[dict remove [lrange [dict get $front -analysis] 1 end] -count -lifter -energy]]
        }
        return $front
    }

    # The options for "form channel" of each simulated copy of the background data.
    method copies {} {
        set words [lassign [my WithOptions [dict get [dict merge {augment 0} $declared] augment]] count]
        if {![string is digit -strict $count]} {
            ::mess::fail VALUE "\"augment\" takes a number of copies, not \"$count\""
        }
        set copies {}
        for {set copy 1} {$copy <= $count} {incr copy} {
            # Seeds apart from those of -simulate, so that no test meets a channel from training.
            lappend copies [list -preset telephone -vary 1 -seed [expr {1000 + $copy}] {*}$words]
        }
        return $copies
    }

    # A list of the words after `calibrate`, or an empty list if it has no such line.
    method calibrate {} {
        lmap words [dict values [dict filter $declared key calibrate]] {my WithOptions $words}
    }
}
