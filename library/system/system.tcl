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
    variable space declared microseconds

    # By stage, so far.
    method microseconds {} {
        lappend microseconds
    }

    # Calls a stage, timing it and naming it in any error.
    method call {stage args} {
        set start [clock microseconds]
        try {
            ::mess::inputs::watching {my inside ${space}::$stage {*}$args}
        } on error {message details} {
            return -options $details "in the system's \"$stage\": $message"
        } finally {
            dict incr microseconds $stage [expr {[clock microseconds] - $start}]
        }
    }

    method features {energies masks} {
        set features [my call features $energies $masks]
        if {[catch {mx size -each $features} sizes] || [llength $sizes] != [llength $energies]} {
            ::mess::fail VALUE "the system's \"features\" must return a matrix for each utterance"
        }
        return $features
    }

    method scores {background models tests} {
        set scores [my call score $background $models $tests]
        if {[catch {mx size [mx new $scores]} size] || $size ne [list [llength $tests] [llength $models]]} {
            ::mess::fail VALUE "the system's \"score\" must return, for each test, a number for each model"
        }
        return $scores
    }

    # The sample rate, and the commands that turn audio into energies and a speech mask.
    method front_end {} {
        concat {*}[lmap word {rate analysis detector squeeze} {list -$word [my WithOptions [dict get $declared $word]]}]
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
