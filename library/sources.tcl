# A source says where an utterance lies. It is a list: a file, and then options with their values.
#   -command 1       comes first, and makes the file the text of a shell command that writes audio
#   -channel n       the channel, whatever the user's own -channel
#   -from s, -to s   the recording is this part of the file
#   -start s, -end s the utterance is this part of the recording
# Ready-made features are an archive, and then "-features place -rate hz ?-vad place?".

namespace eval ::mess::sources {
    # The most problems that a message lists.
    variable most_named 20
    # What an unread command counts for, when batches are cut.
    variable assumed_seconds 60
    # Whether a run goes on past unreadable audio, and a dict from each such source to its message.
    variable tolerant 0 unreadable {}

    proc from_files {files} {
        lmap file $files {list $file}
    }

    proc files {sources} {
        lmap source $sources {lindex $source 0}
    }

    # A corpus has features for all of its utterances, or for none.
    proc are_features {sources} {
        expr {[lindex $sources 0 1] eq "-features"}
    }

    # That of a command is the folder of the first file among its arguments, or empty if there is none.
    proc folder_of {source} {
        set file [lindex $source 0]
        if {[lindex $source 1] ne "-command"} {
            return [file dirname $file]
        }
        foreach word [lrange [regexp -all -inline {"[^"]*"|'[^']*'|[^\s|<>;]+} $file] 1 end] {
            set word [::mess::options::path [string trim $word {"'}]]
            if {[file isfile $word]} {
                return [file dirname $word]
            }
        }
    }

    # For a message.
    proc name {source} {
        switch -- [lindex $source 1] {
            -features {return "\"[lindex $source 2]\""}
            -command  {set source [lreplace $source 1 2]}
        }
        join [list "\"[lindex $source 0]\"" {*}[lrange $source 1 end]]
    }

    # For each source, text that changes when its content does, or nothing if that cannot be known.
    proc stamps {sources} {
        set stamps [::mess::library stamp -files [files $sources]]
        lmap source $sources stamp $stamps {
            if {[lindex $source 1] eq "-command"} {
                set stamp ""
            } elseif {$stamp ne "" && [llength $source] > 1} {
                append stamp " " [lrange $source 1 end]
                if {[lindex $source 5] eq "-vad" && [are_features [list $source]]} {
                    set more [::mess::library stamp [archive_of [lindex $source 6]]]
                    set stamp [expr {$more eq "" ? "" : "$stamp $more"}]
                }
            }
            set stamp
        }
    }

    # The file of a place such as feats.ark:17[0:99].
    proc archive_of {place} {
        regsub {(:\d+)?(\[[\d:, ]*\])?$} $place ""
    }

    proc seconds {sources} {
        if {[are_features $sources]} {
            return [expr {[tcl::mathop::+ {*}[::mess::features::frames $sources]] / double([lindex $sources 0 4])}]
        }
        tcl::mathop::+ {*}[lindex [::mess::library survey $sources -channel mix] 1]
    }

    # The samples in each source, after every check that needs no decoding. Of the commands, only the
    # first is run, to show that they work at all.
    proc lengths {sources options} {
        variable assumed_seconds
        set rate [dict get $options -rate]
        if {[are_features $sources]} {
            set each [expr {int($rate / [lindex $sources 0 4])}]
            return [lmap frames [all_or_report ::mess::features::frames $sources] {expr {$frames * $each}}]
        }
        set first_command [lsearch -exact -index 1 [lmap source $sources {linsert $source end ""}] -command]
        set measure [list apply {{options sources} {lindex [::mess::library survey $sources {*}$options] 0}} $options]
        if {$first_command < 0} {
            return [all_or_report $measure $sources]
        }
        set surveyed [lmap source $sources {
            if {[lindex $source 1] eq "-command"} continue
            set source
        }]
        set known [all_or_report $measure [linsert $surveyed end [lindex $sources $first_command]]]
        lmap source $sources {
            if {[lindex $source 1] ne "-command"} {
                lindex $known [expr {[incr taken] - 1}]
            } elseif {[dict exists [lrange $source 1 end] -end]} {
                expr {int($rate * ([lindex $source end] - [lindex $source end-2]))}
            } else {
                expr {int($rate * $assumed_seconds)}
            }
        }
    }

    # What the command gives for the list. If it fails, the error names every source that is at fault.
    proc all_or_report {command sources} {
        try {
            return [{*}$command $sources]
        } trap MESS {message details} {}
        set problems {}
        foreach source $sources {
            try {
                {*}$command [list $source]
            } trap MESS problem {
                dict set problems $problem {}
            }
        }
        if {[dict size $problems] > 1} {
            set message "[dict size $problems] recordings cannot be used:[listing [dict keys $problems]]"
        }
        return -code error -errorcode [lrange [dict get $details -errorcode] 0 1] $message
    }

    proc listing {problems} {
        variable most_named
        set more [expr {[llength $problems] - $most_named}]
        if {$more > 0} {
            set problems [lreplace $problems $most_named end "and $more more"]
        }
        return "\n  [join $problems "\n  "]"
    }

    # Runs the body, in which audio that proves unreadable is named in a warning and counts as
    # silence. Elsewhere it is an error. Sets the variable to an entry for a result: if there was any,
    # `unreadable` and the messages.
    proc tolerating {variable body} {
        variable tolerant
        variable unreadable
        upvar 1 $variable entry
        set outer [list $tolerant $unreadable]
        lassign {1 {}} tolerant unreadable
        try {
            uplevel 1 $body
        } finally {
            set entry [dict filter [dict create unreadable [lsort -unique [dict values $unreadable]]] value ?*]
            lassign $outer tolerant unreadable
        }
    }

    # Takes on what another process found unreadable.
    proc adopt {problems} {
        variable unreadable
        set unreadable [dict merge $unreadable $problems]
    }

    proc is_unreadable {source} {
        variable unreadable
        expr {[dict size $unreadable] && [dict exists $unreadable $source]}
    }

    # Each source goes through the steps, and then to each of the branches, which are commands less
    # their first operand. Returns a list for each branch.
    proc through {sources steps branches options} {
        variable tolerant
        variable unreadable
        set none [mx zeros 0 1 -type float -rate [dict get $options -rate]]
        lassign [::mess::library front $sources [applied $steps $none] [applied $branches $none] {*}$options] \
            results problems
        dict for {place problem} $problems {
            lassign $problem fault message
            if {!$tolerant || $fault ni {IO FORMAT VALUE RATE}} {
                ::mess::fail $fault $message
            }
            set source [lindex $sources $place]
            if {![is_unreadable $source]} {
                ::mess::progress::warn "$message; it counts as having no speech"
            }
            dict set unreadable $source $message
        }
        return $results
    }

    proc applied {commands audio} {
        lmap command $commands {linsert $command 2 $audio}
    }

    # What a summary of the results says of that entry: one note, or none.
    proc unreadable_notes {results} {
        foreach result $results {
            if {[dict exists $result unreadable]} {
                return [list "Unreadable, and counted as having no speech:[listing [dict get $result unreadable]]"]
            }
        }
    }
}
