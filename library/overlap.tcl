# The one check that a system is not tested on what it has heard, whatever the corpus's layout.

namespace eval ::mess::overlap {
    # Sentences on each leak in the state of a run, which has the lengths of its sources.
    proc find {run} {
        list {*}[speakers $run] {*}[levels $run] {*}[recordings $run]
    }

    proc refuse {folder leaks} {
        ::mess::fail VALUE "the parts of \"$folder\" overlap, so its error rates would be too low. Take these out, or give\
            -allow-overlap:[::mess::remarks::listing $leaks]"
    }

    proc speakers {run} {
        lmap speaker [lindex [::mess::runner::split_by [dict get $run tried] \
                [dict keys [::mess::corpus::by_speaker [dict get $run train]]]] 0] {
            string cat "the speaker \"$speaker\" is in the background and in the trials"
        }
    }

    # Named a level too high, a background has groups of speakers for speakers. Sessions and chapters may
    # have a speaker's name too, but then the name comes in several folders, or such folders are rare.
    proc levels {run} {
        set homes {}
        dict for {id utterance} [dict get $run train] {
            foreach name [lrange [split $id /] 1 end-1] {
                if {[dict exists $run tried $name]} {
                    dict set homes $name [lindex $utterance 1] {}
                }
            }
        }
        set homes [dict filter $homes script {- speakers} {expr {[dict size $speakers] == 1}}]
        if {![dict size $homes] || 2 * [dict size $homes] <= [dict size [dict get $run tried]] &&
            8 * [dict size $homes] < [dict size [::mess::corpus::by_speaker [dict get $run train]]]} return
        lmap {name speakers} $homes {
            string cat "the speaker \"$name\" of the trials lies in the background's folder \"[lindex $speakers 0]\",\
                which is taken for a speaker: name the folder one level down"
        }
    }

    # A test may be what another model enrols with, as in lists of pairs.
    proc recordings {run} {
        set uses {}
        foreach {part ids} [list train [dict keys [dict get $run train]] enroll [dict keys [dict get $run enroll]] \
                test [dict get $run tested]] {
            foreach id $ids source [::mess::runner::sources $run $part $ids] {
                dict lappend uses $source $part $id
            }
        }
        set sources [dict keys $uses]
        set pairs {}
        set parts [lmap {source own} $uses {
            set bits 0
            foreach {part -} $own {
                set bits [expr {$bits | [dict get {train 1 enroll 2 test 4} $part]}]
            }
            if {$bits & ($bits - 1)} {
                lappend pairs $source $source
            }
            set bits
        }]
        set lengths [::mess::runner::pick [dict get $run lengths] $sources]
        foreach pair [::mess::sources::overlaps $sources $lengths $parts [dict get $run front]] {
            lassign [lmap place $pair {lindex $sources $place}] a b
            lappend pairs $a $b $b $a
        }
        lappend pairs {*}[through_commands $sources] {*}[namesakes $run $uses]
        if {![llength $pairs]} return
        foreach group [dict get $run groups] {
            foreach id [lindex $group 1] {
                dict set models_of $id [lindex $group 0]
            }
        }
        set leaks {}
        foreach {a b} $pairs {
            foreach {first id} [dict get $uses $a] {
                foreach {second other} [dict get $uses $b] {
                    set model [lindex [dict get $run $first $id] 1]
                    if {$first eq "train" && $second ne "train"} {
                        set use "is in the background"
                    } elseif {$first eq "enroll" && $second eq "test" && $model in [dict get $models_of $other]} {
                        set use "enrols \"$model\""
                    } else continue
                    dict set leaks "[dict get {enroll "the enrolment" test "the test"} $second] [::mess::sources::name $b] $use[
                        if {$a ne $b} {string cat ", as " [::mess::sources::name $a]}]" {}
                }
            }
        }
        dict keys $leaks
    }

    # The next two give sources in pairs, for what cannot be compared sample by sample.

    # Whatever a command makes of a file is part of that file, if another source takes it whole.
    proc through_commands {sources} {
        set commands [lsearch -all -inline -regexp $sources { -command 1( |$)}]
        if {![llength $commands]} return
        foreach source $sources {
            if {[llength $source] == 1} {
                set whole([file normalize [lindex $source 0]]) $source
            }
        }
        set pairs {}
        foreach command $commands {
            foreach file [::mess::sources::all_files [list $command]] {
                if {[info exists whole([set file [file normalize $file]])]} {
                    lappend pairs $command $whole($file) $whole($file) $command
                }
            }
        }
        return $pairs
    }

    # An id may come in two parts by chance, so its two sources must also be alike.
    proc namesakes {run uses} {
        set pairs {}
        foreach {first second} {train enroll train test enroll test} {
            dict for {id utterance} [dict get $run $second] {
                if {![dict exists $run $first $id]} continue
                set both [list [lindex [dict get $run $first $id] 0] [lindex $utterance 0]]
                if {[dict exists $uses [lindex $both 1]] && [::mess::sources::are_alike {*}$both]} {
                    lappend pairs {*}$both
                }
            }
        }
        return $pairs
    }
}
