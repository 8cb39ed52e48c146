# Calibration on background speakers who are held out of training. The rule is in doc/guides/experiments.md.
#
# An analysis is a list of an utterance's energies and its speech mask. Simulated copies keep the
# timing of their original, so one range of rows is the same speech in all of them.

namespace eval ::mess::calibration {
    variable defaults {-seconds {3 10} -speakers 20 -originals 1 -prior 0.5}
    variable fewest_speakers 4 most_held 100 most_pieces 4
    variable enrolment_seconds 60 gap_seconds 0.25 least_speech 0.5

    # The options of a system's declaration, with the defaults filled in, or none if it has no such line.
    proc of {system} {
        concat {*}[lmap words [$system calibrate] {checked $words}]
    }

    proc checked {words} {
        variable defaults
        if {[catch {dict merge $defaults $words} options] || [dict size $options] > [dict size $defaults]} {
            ::mess::fail ARGS "bad options for \"calibrate\", \"$words\":\
                must be [join [dict keys $defaults] {, }], each with a value"
        }
        foreach {option expected test} {
            -seconds   "lengths from 1 to 3600" {[tcl::mathfunc::min {*}$value] >= 1 && [tcl::mathfunc::max {*}$value] <= 3600}
            -speakers  "a count above 0"        {int($value) == $value && $value > 0}
            -originals "0 or 1"                 {[string is boolean -strict $value]}
            -prior     "from 0.001 to 0.999"    {+$value >= 0.001 && $value <= 0.999}
        } {
            set value [dict get $options $option]
            if {[catch {expr $test} holds] || !$holds} {
                ::mess::fail VALUE "$option of \"calibrate\" must be $expected, not \"$value\""
            }
        }
        return $options
    }

    # The lists of speakers to hold out in turn: none if the run is not to be calibrated, or cannot be.
    proc folds {utterances options} {
        variable fewest_speakers
        variable most_held
        set speakers [lsort -dictionary [::mess::utterances::speakers $utterances]]
        set count [llength $speakers]
        if {![dict size $options] || $count < $fewest_speakers} return
        set stride [expr {max(min(5, $count / 2), ($count + $most_held - 1) / $most_held)}]
        set held 0
        for {set turn 0} {$turn < $stride && $held < [dict get $options -speakers]} {incr turn} {
            set fold {}
            for {set i $turn} {$i < $count} {incr i $stride} {
                lappend fold [lindex $speakers $i]
                incr held
            }
            lappend folds $fold
        }
        return $folds
    }

    # From what `score` gave for each fold: a dict of the weights, the held-out trials and the
    # number of their speakers, or else of the problem.
    proc weigh {options outcomes} {
        variable fewest_speakers
        if {![dict size $options]} return
        if {![llength $outcomes]} {
            return [list problem "there are fewer than $fewest_speakers background speakers"]
        }
        lassign [lmap key {targets impostors held} {concat {*}[::mess::dicts::each $key $outcomes]}] targets impostors held
        if {![llength $targets]} {
            return {problem "too few background speakers have the seconds of speech to both enrol and test"}
        }
        set trials [det new [mx new $targets] [mx new $impostors]]
        set weights [det calibrate $trials -prior [dict get $options -prior]]
        if {[lindex $weights 0] <= 0} {
            return {problem "the system's scores do not tell the held-out background speakers apart"}
        }
        dict create weights $weights trials $trials speakers [tcl::mathop::+ {*}$held]
    }

    # Scores as `score` returns them, turned into log-likelihood ratios if there are weights.
    proc ratios {weights scores} {
        if {![llength $weights]} {return $scores}
        lassign $weights slope offset
        mx get [mx expr {$slope * [mx new $scores] + $offset}]
    }

    # Trains without the fold. Returns a dict of that `background`, and of the fold's `enrolments`, its `tests` and
    # their `owners`; or nothing if it is too small. `pooled` is from the method `pool` of stages.tcl.
    proc hold_out {system options utterances fold pooled} {
        dict with pooled {}
        lassign {} enrolments tests owners rest others
        foreach speaker $fold {
            lassign [divide $options $utterances [dict get $analyses $speaker]] enrolment pieces
            set enrolment [features $system $enrolment $speaker]
            set pieces [features $system $pieces $speaker]
            if {[llength $enrolment] && [llength $pieces]} {
                lappend owners {*}[lrepeat [llength $pieces] [llength $enrolments]]
                lappend tests {*}$pieces
                lappend enrolments $enrolment
            }
        }
        foreach x $data speaker $speakers {
            if {$speaker ni $fold} {
                lappend rest $x
                lappend others $speaker
            }
        }
        if {[llength $enrolments] < 2 || ![llength $rest]} return
        dict create background [$system call train $rest $others] enrolments $enrolments tests $tests owners $owners
    }

    # The same, with `models` for the enrolments, and with the tests as `score` takes them.
    proc enrol {system held} {
        if {![dict size $held]} return
        dict with held {}
        dict create background $background owners $owners tests [$system embed $background $tests] \
            models [lmap enrolment $enrolments {$system call enroll $background $enrolment}]
    }

    # From that: a dict of the `targets` and `impostors`, which are scores, and the number of speakers `held`.
    proc score {system enrolled} {
        lassign {} targets impostors models
        if {[dict size $enrolled]} {
            dict with enrolled {}
            foreach scores [$system scores_of_embedded $background $models $tests] own $owners {
                lappend targets [lindex $scores $own]
                lappend impostors {*}[lreplace $scores $own $own]
            }
        }
        dict create targets $targets impostors $impostors held [llength $models]
    }

    # The features of those analyses that have enough speech.
    proc features {system analyses speaker} {
        variable least_speech
        lassign {} energies masks
        foreach analysis $analyses {
            if {[speech_in $analysis] >= $least_speech} {
                lappend energies [lindex $analysis 0]
                lappend masks [lindex $analysis 1]
            }
        }
        if {![llength $masks]} return
        lmap x [$system features $energies $masks [list lindex [lrepeat [llength $masks] "a piece of the speaker \"$speaker\""]]] {
            if {[lindex [mx size $x] 0] == 0} continue
            set x
        }
    }

    # From a dict of one speaker's utterances, each a list of the analyses of its versions: the analyses to
    # enrol on, and those of the test pieces. The two share no speech.
    proc divide {options utterances analyses} {
        variable enrolment_seconds
        set spoken [dict keys [dict filter $analyses script {- versions} {expr {[speech_in [lindex $versions 0]] > 0}}]]
        foreach by {folder recording} {
            set groups [::mess::utterances::group $utterances $spoken $by]
            if {[llength $groups] > 1} break
        }
        set recordings [lmap ids $groups {::mess::dicts::pick $analyses $ids}]
        if {[llength $recordings] == 1} {
            set recordings [lmap versions [lindex $recordings 0] {list $versions}]
        }
        if {[llength $recordings] == 1} {
            set recordings [lmap half [halves [lindex $recordings 0 0]] {list $half}]
        }
        set middle [expr {[llength $recordings] / 2}]
        lassign {{} 0} enrolment seconds
        foreach versions [concat {*}[lrange $recordings 0 $middle-1]] {
            if {$seconds >= $enrolment_seconds} break
            lappend enrolment [lindex $versions 0]
            set seconds [expr {$seconds + [speech_in [lindex $versions 0]]}]
        }
        list $enrolment [pieces [concat {*}[lrange $recordings $middle end]] $options]
    }

    # An utterance cut in two where half of its speech is over, with a gap for frames that overlap.
    proc halves {versions} {
        variable gap_seconds
        set mask [lindex $versions 0 1]
        set middle [expr {int([mx at [mx expr {argmax(cumsum($mask) >= sum($mask) / 2)}] 0 0])}]
        set resumed [expr {$middle + int($gap_seconds * [dict get [mess info $mask] rate])}]
        list [cut $versions 0:$middle] [cut $versions $resumed:end]
    }

    # For each length a few pieces, spread evenly. An utterance that is shorter is one piece.
    proc pieces {utterances options} {
        variable most_pieces
        set chosen {}
        foreach seconds [dict get $options -seconds] {
            set places {}
            set number 0
            foreach versions $utterances {
                set facts [mess info [lindex $versions 0 1]]
                set rows [dict get $facts rows]
                set length [expr {max(1, min($rows, round($seconds * [dict get $facts rate])))}]
                for {set first 0} {$first + $length <= $rows} {incr first $length} {
                    lappend places [list $number $first:[expr {$first + $length - 1}]]
                }
                incr number
            }
            set count [expr {min($most_pieces, [llength $places])}]
            for {set i 0} {$i < $count} {incr i} {
                dict set chosen [lindex $places [expr {$i * [llength $places] / $count}]] {}
            }
        }
        concat {*}[lmap place [dict keys $chosen] {
            set versions [lindex $utterances [lindex $place 0]]
            set skipped [expr {![dict get $options -originals] && [llength $versions] > 1}]
            cut [lrange $versions $skipped end] [lindex $place 1]
        }]
    }

    proc cut {versions rows} {
        lmap analysis $versions {mx slice $analysis -rows $rows}
    }

    proc speech_in {analysis} {
        ::mess::analysis::speech_seconds [lindex $analysis 1]
    }
}
