# The one check that a system is not tested on what it has heard, whatever the corpus's layout.

namespace eval ::mess::overlap {
    # Sentences on each leak in a corpus, given the groups to be scored and the lengths of their sources.
    proc find {corpus groups lengths front} {
        list {*}[speakers $corpus] {*}[levels $corpus] {*}[recordings $corpus $groups $lengths $front]
    }

    proc refuse {folder leaks} {
        ::mess::fail VALUE "the parts of \"$folder\" overlap, so its error rates would be too low. Take these out, or give\
            -allow-overlap:[::mess::remarks::listing $leaks]"
    }

    proc speakers {corpus} {
        lmap speaker [::mess::dicts::among [dict get $corpus tried] [::mess::utterances::speakers [dict get $corpus train]]] {
            string cat "the speaker \"$speaker\" is in the background and in the trials"
        }
    }

    # Named a level too high, a background has groups of speakers for speakers. Sessions and chapters may
    # have a speaker's name too, but then the name comes in several folders, or such folders are rare.
    proc levels {corpus} {
        set homes {}
        dict for {id utterance} [dict get $corpus train] {
            foreach name [lrange [split $id /] 1 end-1] {
                if {[dict exists $corpus tried $name]} {
                    dict set homes $name [dict get $utterance speaker] {}
                }
            }
        }
        set homes [dict filter $homes script {- speakers} {expr {[dict size $speakers] == 1}}]
        if {![dict size $homes] || 2 * [dict size $homes] <= [dict size [dict get $corpus tried]] &&
            8 * [dict size $homes] < [dict size [::mess::utterances::by_speaker [dict get $corpus train]]]} return
        lmap {name speakers} $homes {
            string cat "the speaker \"$name\" of the trials lies in the background's folder \"[lindex $speakers 0]\",\
                which is taken for a speaker: name the folder one level down"
        }
    }

    # A test may be what another model enrols with, as in lists of pairs.
    proc recordings {corpus groups lengths front} {
        lassign {} uses models_of
        foreach group $groups {
            foreach id [lindex $group 1] {
                dict set models_of $id [lindex $group 0]
            }
        }
        foreach {part ids} [list train [dict keys [dict get $corpus train]] enroll [dict keys [dict get $corpus enroll]] \
                test [dict keys $models_of]] {
            foreach id $ids source [::mess::utterances::sources [dict get $corpus $part] $ids] {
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
        foreach pair [sharing $sources [::mess::dicts::pick $lengths $sources] $parts $front] {
            lassign [lmap place $pair {lindex $sources $place}] a b
            lappend pairs $a $b $b $a
        }
        lappend pairs {*}[through_commands $sources] {*}[namesakes $corpus $uses]
        set leaks {}
        foreach {a b} $pairs {
            foreach {first id} [dict get $uses $a] {
                foreach {second other} [dict get $uses $b] {
                    set model [dict get $corpus $first $id speaker]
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
        set commands [lmap source $sources {if {[::mess::sources::is_command $source]} {set source} else continue}]
        if {![llength $commands]} return
        foreach source $sources {
            if {[dict keys $source] eq "-file"} {
                set whole([file normalize [dict get $source -file]]) $source
            }
        }
        set pairs {}
        foreach command $commands {
            foreach file [::mess::sources::files $command] {
                if {[info exists whole([set file [file normalize $file]])]} {
                    lappend pairs $command $whole($file) $whole($file) $command
                }
            }
        }
        return $pairs
    }

    # An id may come in two parts by chance, so its two sources must also be alike.
    proc namesakes {corpus uses} {
        set pairs {}
        foreach {first second} {train enroll train test enroll test} {
            dict for {id utterance} [dict get $corpus $second] {
                if {![dict exists $corpus $first $id]} continue
                set both [list [dict get $corpus $first $id source] [dict get $utterance source]]
                if {[dict exists $uses [lindex $both 1]] && [are_alike {*}$both]} {
                    lappend pairs {*}$both
                }
            }
        }
        return $pairs
    }

    # The pairs of places among the sources that hold the same speech and serve different parts, which
    # are a bit each.
    proc sharing {sources lengths parts front} {
        if {[::mess::sources::are_features $sources]} {
            return [::mess::library repeats [::mess::features::places $sources] $lengths $parts]
        }
        ::mess::library overlaps $sources $lengths $parts {*}[::mess::analysis::read_options $front]
    }

    # Whether two commands name one file, or two sets of features differ by no more than a dither.
    proc are_alike {a b} {
        if {[::mess::sources::is_command $a] && [::mess::sources::is_command $b]} {
            set theirs [::mess::sources::files $b]
            return [expr {1 in [lmap file [::mess::sources::files $a] {expr {$file in $theirs}}]}]
        }
        if {$a eq $b || ![::mess::sources::are_features [list $a]]} {
            return 0
        }
        lassign [form meansub [mx read -files [::mess::features::places [list $a $b]]]] x y
        expr {[mx size $x] eq [mx size $y] && [lindex [mx size $x] 0] > 1 &&
            [mx at [mx mean [mx transpose [mx expr {std($x - $y) < 0.5 * std($x)}]]] 0 0] > 0.5}
    }
}
