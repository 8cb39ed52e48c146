# Parallel recordings: the same utterances through several handsets, real or simulated.

namespace eval ::mess::handsets {
    # HTIMIT's names, and plain ones.
    variable type_patterns {carbon {^(cb\d|carbon)} electret {^(el\d|electret)} mobile {^mobile}}

    # Returns a list of aligned recordings for each utterance, a dict of each handset's type in the
    # same order, and whether the handsets are simulated.
    proc read {corpus options} {
        foreach {option class least most} {-handsets integer 2 100 -utterances integer 2 1000000 -seconds double 2.5 1000000} {
            set value [dict get $options $option]
            if {![string is $class -strict $value] || [catch {expr {+$value}}] || $value < $least || $value > $most} {
                ::mess::fail VALUE "$option must be between $least and $most, not \"$value\""
            }
        }
        if {![file isdirectory $corpus]} {
            ::mess::fail IO "\"$corpus\" is not a folder"
        }
        set types [types $corpus [dict get $options -types]]
        if {[dict size $types]} {
            return [list [recorded $corpus [dict keys $types] $options] $types 0]
        }
        list {*}[simulated $corpus $options] 1
    }

    proc types {corpus given} {
        variable type_patterns
        if {$given ne ""} {
            if {[catch {dict size $given} count] || $count < 2} {
                ::mess::fail ARGS "-types must pair two folders or more with their types, as in {a carbon b electret}"
            }
            return $given
        }
        set types {}
        foreach name [::mess::listing::entries $corpus] {
            dict for {type pattern} $type_patterns {
                if {[regexp -nocase $pattern $name] && [file isdirectory $corpus/$name]} {
                    dict set types $name $type
                }
            }
        }
        if {[dict size $types] > 1} {return $types}
    }

    # An utterance is a path below a handset's folder, whatever its case and extension.
    proc recorded {corpus handsets options} {
        set paths {}
        foreach handset $handsets {
            foreach file [::mess::listing::audio_files $corpus/$handset .] {
                dict set paths [string tolower [file rootname $file]] $handset $corpus/$handset/$file
            }
        }
        set complete [lmap files [dict values $paths] {
            if {[dict size $files] < [llength $handsets]} {
                ::mess::remarks::note passed_over $files "\"[lindex $files 1]\", which some handsets lack"
                continue
            }
            dict values $files
        }]
        set chosen [spread $complete $options "utterances that all of [join $handsets {, }] hold"]
        set groups [lmap files $chosen {
            ::mess::progress::show aligning [incr done] [llength $chosen]
            try {
                form cut [form align [audio $files $options]] -to [dict get $options -seconds]
            } trap {MESS EMPTY} message {
                ::mess::fail EMPTY "\"[lindex $files 0]\" and its parallels: $message"
            }
        }]
        require_long [lmap group $groups {lindex $group 0}]
        return $groups
    }

    # The study's longest Welch window is 2 s.
    proc require_long {utterances} {
        set count [llength [lmap x $utterances {if {[lindex [mx size $x] 0] <= 2 * 8000} continue}]]
        if {$count < 2} {
            ::mess::fail EMPTY "the study needs two utterances that are longer than 2 s, but found $count"
        }
    }

    proc simulated {corpus options} {
        set files [lmap file [::mess::listing::audio_files $corpus .] {string cat $corpus/$file}]
        set files [spread $files $options "audio files in \"$corpus\""]
        set speech [lmap file $files x [form cut [audio $files $options] -to [dict get $options -seconds]] {
            if {[lindex [mx size $x] 0] < 2 || [mx at [mx expr {std($x)}] 0 0] == 0} {
                ::mess::progress::warn "\"$file\" is silent; it is left out"
                ::mess::remarks::note passed_over $file "\"$file\", which is silent"
                continue
            }
            set x
        }]
        require_long $speech
        set count [dict get $options -handsets]
        set seeds [mx get [mx expr {floor(1e9 * [mx random $count 1 -seed [dict get $options -seed]])}]]
        foreach type {electret carbon} {
            for {set i 0} {$i < $count} {incr i} {
                dict set types $type[expr {$i + 1}] $type
                ::mess::progress::show simulating [dict size $types] [expr {2 * $count}]
                lappend copies [form channel $speech -handset $type -seed [expr {int([lindex $seeds $i 0])}] \
                    -gain [expr {6.0 * $i / ($count - 1) - 3}]]
            }
        }
        set utterance -1
        list [lmap - $speech {
            incr utterance
            lmap copy $copies {lindex $copy $utterance}
        }] $types
    }

    # At most -utterances of the items, evenly spread.
    proc spread {items options what} {
        set count [expr {min([llength $items], [dict get $options -utterances])}]
        if {$count < 2} {
            ::mess::fail EMPTY "the study needs two $what, but found $count"
        }
        for {set i 0} {$i < $count} {incr i} {
            lappend chosen [lindex $items [expr {$i * [llength $items] / $count}]]
        }
        return $chosen
    }

    proc audio {files options} {
        form read -files $files -rate 8000 {*}[dict filter $options script {option value} {
            expr {$option eq "-channel" && $value ne ""}
        }]
    }
}
