# Reading a Kaldi data directory.

namespace eval ::mess::kaldi {
    proc is_data {directory} {
        expr {[file exists $directory/wav.scp] || [file exists $directory/feats.scp]}
    }

    # Audio is what systems are written for, so features are used on request, or for lack of audio.
    proc uses_features {directories options} {
        foreach directory $directories {
            if {[file exists $directory/feats.scp] && ![file exists $directory/wav.scp]} {
                return 1
            }
        }
        string is true -strict [dict get $options -features]
    }

    # Sorted by id, so that the order of the lines changes no result.
    proc utterances {directory options {needs_speakers 1}} {
        set bases [list [file dirname $directory] $directory]
        if {[uses_features [list $directory] $options]} {
            set list $directory/feats.scp
            set parts [features $directory $bases]
        } else {
            set list $directory/[expr {[file exists $directory/segments] ? "segments" : "wav.scp"}]
            set parts [audio $directory $bases $options]
        }
        if {![dict size $parts]} {
            ::mess::fail EMPTY "\"$list\" is empty: it lists no utterance"
        }
        set speakers {}
        if {$needs_speakers || [file exists $directory/utt2spk]} {
            set speakers [::mess::library pairs $directory/utt2spk "utterance speaker"]
        }
        dict for {id -} $speakers {
            if {$needs_speakers && ![dict exists $parts $id]} {
                ::mess::fail FORMAT "\"$list\" has no file for the utterance \"$id\""
            }
        }
        set utterances {}
        foreach {id part} [lsort -stride 2 -index 0 $parts] {
            set speaker {}
            if {[dict exists $speakers $id]} {
                set speaker [dict get $speakers $id]
            } elseif {$needs_speakers} {
                ::mess::fail FORMAT "\"$directory/utt2spk\" has no speaker for the utterance \"$id\""
            }
            dict set utterances $id [dict replace $part speaker $speaker]
        }
        return $utterances
    }

    # This and the next give a dict from each utterance to a dict of its source and recording.
    proc audio {directory bases options} {
        set recordings [entries $directory/wav.scp $bases]
        if {![string is true -strict [dict get $options -commands]]} {
            refuse_commands $directory/wav.scp $recordings "commands are run only if you give -commands"
        }
        if {![file exists $directory/segments]} {
            return [dict map {id source} $recordings {dict create source $source recording $id}]
        }
        dict map {id segment} [segments $directory/segments] {
            dict with segment {}
            if {![dict exists $recordings $recording]} {
                reject $directory/segments $line "wav.scp has no recording \"$recording\""
            }
            set source [dict get $recordings $recording]
            if {[dict exists $source -side]} {
                set span [dict remove $span -channel]  ;# the entry has left only one
            }
            dict create source [list {*}$source {*}$span] recording $recording
        }
    }

    proc features {directory bases} {
        set rate [frame_rate $directory/frame_shift]
        lassign {} vads segments
        if {[file exists $directory/vad.scp]} {
            set vads [places $directory/vad.scp $bases]
        }
        if {[file exists $directory/segments]} {
            set segments [segments $directory/segments]
        }
        dict map {id place} [places $directory/feats.scp $bases] {
            set source [list -features $place -rate $rate]
            if {[dict exists $vads $id]} {
                lappend source -vad [dict get $vads $id]
            } elseif {[file exists $directory/vad.scp]} {
                ::mess::fail FORMAT "\"$directory/vad.scp\" has nothing for the utterance \"$id\""
            }
            dict create source $source recording [if {[dict exists $segments $id]} {dict get $segments $id recording} else {set id}]
        }
    }

    proc entries {scp bases} {
        set pairs [::mess::library pairs $scp "utterance file" -spaces 1]
        set sources {}
        foreach id [dict keys $pairs] source [::mess::library entries [dict values $pairs] $bases] {
            dict set sources $id $source
        }
        return $sources
    }

    proc refuse_commands {scp sources reason} {
        dict for {id source} $sources {
            if {[::mess::sources::is_command $source]} {
                ::mess::fail FORMAT "\"$scp\" gives the command \"[dict get $source -command]\" for \"$id\", and $reason"
            }
        }
    }

    # Each archive is looked for once.
    proc places {scp bases} {
        set found {}
        dict map {id place} [::mess::library pairs $scp "utterance file" -spaces 1] {
            set archive [::mess::sources::archive_of $place]
            if {![dict exists $found $archive]} {
                set source [lindex [::mess::library entries [list $archive] $bases] 0]
                refuse_commands $scp [list $id $source] "features are read only from archives"
                dict set found $archive [dict get $source -file]
            }
            string cat [dict get $found $archive] [string range $place [string length $archive] end]
        }
    }

    # A dict from each utterance to its `line`, its `recording` and the options that give its `span`. An end
    # of -1 is the recording's, and a fifth field is a channel, counted from 0.
    proc segments {file} {
        set segments {}
        foreach row [::mess::library rows $file "utterance recording start end"] {
            set more [lassign $row line id recording start end]
            if {[scan [string map {, .} "$start $end"] "%f %f%s" from to -] != 2 ||
                    !($from >= 0 && ($to > $from || $to == -1) && $to < 1e9)} {
                reject $file $line "expected a start and a later end, in seconds, but got \"$start\" and \"$end\""
            }
            if {[dict exists $segments $id]} {
                reject $file $line "duplicate id \"$id\", first on line [dict get $segments $id line]"
            }
            set span {}
            if {[llength $more]} {
                if {![regexp {^(0|[1-9]\d?)$} $more]} {
                    reject $file $line "expected a channel from 0 after the end, but got \"[join $more]\""
                }
                lappend span -channel [expr {$more + 1}]
            }
            lappend span -start $from
            if {$to != -1} {
                lappend span -end $to
            }
            dict set segments $id [dict create line $line recording $recording span $span]
        }
        return $segments
    }

    proc frame_rate {file} {
        if {![file exists $file]} {
            return 100.0
        }
        lassign [lindex [::mess::library rows $file seconds] 0] line shift
        if {![string is double -strict $shift] || !($shift >= 1e-4 && $shift <= 10)} {
            ::mess::fail FORMAT "\"$file\": expected the seconds between frames, such as 0.01, but got \"$shift\""
        }
        expr {1.0 / $shift}
    }

    proc reject {file line message} {
        ::mess::fail FORMAT "\"$file\" line $line: $message"
    }

    proc read_sexes {directory} {
        set file [file join $directory spk2gender]
        if {![file exists $file]} return
        dict map {speaker sex} [::mess::library pairs $file "speaker sex"] {
            if {[string tolower $sex] ni {m f male female}} {
                ::mess::fail FORMAT "\"$file\": expected m or f for \"$speaker\" but got \"$sex\""
            }
            string tolower [string index $sex 0]
        }
    }
}
