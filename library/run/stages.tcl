# A system's three passes over a corpus: train, enrol and score. Audio is held one batch at a time.
#
# The setup is a dict:
#   corpus       the utterances of train, and perhaps of enroll and test
#   front        the system's front end, with the user's -channel
#   lengths      the samples in each source
#   calibration  the options of calibration.tcl, or none
#   skips        whether unreadable recordings are left out

oo::class create ::mess::Stages {
    variable setup corpus front lengths calibration system progress memory

    constructor {from open_system show_progress} {
        lassign [list $from $open_system $show_progress] setup system progress
        lassign [::mess::dicts::pick $setup {corpus front lengths calibration}] corpus front lengths calibration
        set memory [::mess::reuse::Memory create [self namespace]::memory]
    }

    # From now on, results are kept in that memory, and taken from it. `state` is a command that gives text
    # which changes when any recording does, or nothing if that cannot be known.
    method reuse {other state} {
        set memory $other
        set inputs [dict create train [$system inputs_before enroll] enroll [$system inputs_before score]]
        set state [if {[dict get $inputs train] ne "" && [dict get [mess cache] budget] > 0} {{*}$state}]
        $memory begin [dict map {- own} $inputs {
            if {$own ne "" && $state ne ""} {list $own $front $calibration [my versions] $state}
        }]
    }

    method system {} {
        return $system
    }

    method utterances {part} {
        dict get $corpus $part
    }

    # A dict of the `background`, the features of one utterance as a `sample`, the speaker of each file that
    # was `heard`, and what ::mess::calibration::weigh says of the `calibration`, if that is asked for.
    method train {} {
        set trained [$memory result train all {my Train}]
        set outcomes [lmap held [dict get $trained folds] {
            mess scope {
                ::mess::calibration::score $system [$memory result enroll [list fold [incr turn]] {::mess::calibration::enrol $system $held}]
            }
        }]
        dict replace [dict remove $trained folds] calibration [::mess::calibration::weigh $calibration $outcomes]
    }

    method Train {} {
        set folds [::mess::calibration::folds [my utterances train] $calibration]
        set pooled [my pool [lmap copy [my versions] {
            my read_background [dict keys [my utterances train]] $copy [concat {*}$folds]
        }]]
        set folds [lmap fold $folds {
            {*}$progress calibrating [expr {[incr turn] - 1}] [llength $folds]
            mess scope {::mess::calibration::hold_out $system $calibration [my utterances train] $fold $pooled}
        }]
        {*}$progress "training the background model" 0 0
        dict create folds $folds background [my train_on $pooled] sample [lindex [dict get $pooled data] 0] heard [dict get $pooled heard]
    }

    method train_on {pooled} {
        $system call train [dict get $pooled data] [dict get $pooled speakers]
    }

    method hold_out {fold pooled} {
        set held [::mess::calibration::hold_out $system $calibration [my utterances train] $fold $pooled]
        ::mess::calibration::score $system [::mess::calibration::enrol $system $held]
    }

    # The options of "form channel" for the background's originals, and then for each simulated copy.
    method versions {} {
        list {} {*}[$system copies]
    }

    # Two dicts by utterance: the `features` of those with speech, and the `analyses` of the speakers to be held out.
    method read_background {ids channel held} {
        lassign {} spoken analyses
        my ForEachBatch some train $ids {
            lassign [my Read train $some $channel] batch features
            dict for {id x} $features {
                dict set spoken $id $x
            }
            dict for {id analysis} $batch {
                if {[dict get $corpus train $id speaker] in $held} {
                    dict set analyses $id $analysis
                }
            }
        }
        dict create features $spoken analyses $analyses
    }

    # Joins what was read of each version. The result has the features as `data`, the `speakers` of those,
    # the speakers `heard` in the originals alone, and the `analyses` by speaker and utterance: that of the
    # original, and then of each copy.
    method pool {versions} {
        lassign {} data speakers analyses
        foreach version $versions {
            dict for {id x} [dict get $version features] {
                lappend data $x
                lappend speakers [dict get $corpus train $id speaker]
            }
            dict for {id analysis} [dict get $version analyses] {
                dict update analyses [dict get $corpus train $id speaker] own {dict lappend own $id $analysis}
                unset own
            }
        }
        set heard [lrange $speakers 0 [dict size [dict get [lindex $versions 0] features]]-1]
        if {![llength $heard]} {
            ::mess::fail EMPTY "found no speech in any of the background speakers' files"
        }
        dict create data $data speakers $speakers heard $heard analyses $analyses
    }

    # From a list of ids for each speaker, a dict from each who has any speech to their model.
    method enrol {background enrolments} {
        $memory result enroll [list models $enrolments] {my Enrol $background $enrolments}
    }

    method Enrol {background enrolments} {
        lassign {} models waiting
        my ForEachBatch some enroll [concat {*}$enrolments] {
            dict for {id x} [lindex [my Read enroll $some {}] 1] {
                set speaker [dict get $corpus enroll $id speaker]
                if {![dict exists $waiting $speaker]} {
                    lappend models {*}[my Adapt $background $waiting]
                    set waiting {}
                }
                dict lappend waiting $speaker $x
            }
        }
        dict merge $models [my Adapt $background $waiting]
    }

    method Adapt {background speakers} {
        dict map {- data} $speakers {$system call enroll $background $data}
    }

    # A score sheet. Each of the groups is a list of models and a list of the tests that meet them, of which
    # those in `tested` are scored. `weights` and `channel` may be empty.
    method score {background models groups tested weights channel} {
        set nothing [expr {[llength $weights] ? $::mess::results::rejected_ratio : $::mess::results::rejected}]
        set sheet [det sheet]
        set number -1
        foreach group $groups {
            incr number
            foreach id [lindex $group 1] {
                set group_of($id) $number
            }
        }
        my ForEachBatch some test $tested {
            set features [$memory result enroll [list tests $some $channel] {my Embedded $background [lindex [my Read test $some $channel] 1]}]
            set members {}
            foreach id $some {
                if {[::mess::sources::is_unreadable [dict get $corpus test $id source]]} continue
                dict lappend members $group_of($id) $id
            }
            dict for {number ids} $members {
                set enrolled [::mess::dicts::among $models [lindex $groups $number 0]]
                set spoken [::mess::dicts::among $features $ids]
                if {[llength $enrolled] && [llength $spoken]} {
                    set scores [$system scores_of_embedded $background [::mess::dicts::pick $models $enrolled] [::mess::dicts::pick $features $spoken]]
                    det record $sheet $enrolled $spoken [::mess::calibration::ratios $weights $scores]
                }
                foreach {names tests} [list $enrolled [::mess::dicts::lacking $features $ids] \
                        [::mess::dicts::lacking $models [lindex $groups $number 0]] $ids] {
                    det record $sheet $names $tests [lrepeat [llength $tests] [lrepeat [llength $names] $nothing]]
                }
            }
        }
        return $sheet
    }

    method Embedded {background features} {
        foreach id [dict keys $features] x [if {[dict size $features]} {$system embed $background [dict values $features]}] {
            dict set features $id $x
        }
        return $features
    }

    method Activity {part} {
        dict get {train "reading background" enroll enrolling test scoring} $part
    }

    method Lengths {part ids} {
        ::mess::dicts::pick $lengths [::mess::utterances::sources [my utterances $part] $ids]
    }

    # Runs the body, in a scope, with the variable set to each batch of the ids.
    method ForEachBatch {variable part ids body} {
        upvar 1 $variable some
        set done 0
        foreach some [::mess::analysis::batches $ids [my Lengths $part $ids]] {
            {*}$progress [my Activity $part] $done [llength $ids]
            mess scope {uplevel 1 $body}
            incr done [llength $some]
        }
    }

    # Two dicts: from each id to its energies and mask, and from those with speech to their features.
    method Read {part ids channel} {
        set sources [::mess::utterances::sources [my utterances $part] $ids]
        set through [dict merge $front [dict filter [list -degrade $channel] value ?*]]
        lassign [::mess::analysis::analyse $sources $through] energies masks flags
        set all [$system features $energies $masks [list ::mess::sources::name_at $sources]]
        lassign {} batch features
        foreach id $ids source $sources x $energies mask $masks own $all size [mx size -each $all] flag $flags {
            dict set batch $id [list $x $mask]
            if {[lindex $size 0] == 0} {
                my NoteSilence $part $id [llength $channel]
                continue
            }
            dict set features $id $own
            if {$flag ne "" && ![::mess::analysis::is_wide $flag] && ($part ne "train" || ![llength $channel])} {
                ::mess::remarks::note narrow $source [::mess::sources::name $source]
            }
        }
        list $batch $features
    }

    method NoteSilence {part id is_simulated} {
        set source [dict get $corpus $part $id source]
        if {[::mess::sources::is_unreadable $source] || $part eq "train" && $is_simulated} return
        if {$part eq "test"} {
            ::mess::remarks::note [expr {$is_simulated ? "simulated" : "test"}] $id {}
        }
        if {[::mess::remarks::note silent $source [::mess::sources::name $source]]} {
            ::mess::progress::warn "no speech in [::mess::sources::name $source]; [dict get {
                train "it is left out of training"
                enroll "it is left out, and a speaker with no speech rejects every trial"
                test "its trials count as rejected"
            } $part]"
        }
    }
}
