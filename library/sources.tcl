# A source says where an utterance lies. It is a list: a file, and then options with their values.
#   -command 1       comes first, and makes the file the text of a shell command that writes audio
#   -channel n       the channel, whatever the user's own -channel
#   -side n          the same, but a file with one channel gives that
#   -from s, -to s   the recording is this part of the file
#   -start s, -end s the utterance is this part of the recording
# Ready-made features are an archive, and then "-features place -rate hz ?-vad place?".

namespace eval ::mess::sources {
    # What an unread command counts for, when batches are cut.
    variable assumed_seconds 60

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

    # The files that the sources are read from. Those of a command are the ones among its arguments.
    proc all_files {sources} {
        concat {*}[lmap source $sources {
            switch -- [lindex $source 1] {
                -command  {files_in_command [lindex $source 0]}
                -features {list [lindex $source 0] {*}[lmap place [lrange $source 6 6] {archive_of $place}]}
                default   {lrange $source 0 0}
            }
        }]
    }

    proc files_in_command {command} {
        lmap word [lrange [regexp -all -inline {"[^"]*"|'[^']*'|[^\s|<>;]+} $command] 1 end] {
            set word [::mess::options::path [string trim $word {"'}]]
            if {![file isfile $word]} continue
            set word
        }
    }

    # That of a command is the folder of the first file among its arguments, or empty if there is none.
    proc folder_of {source} {
        foreach file [all_files [list $source]] {
            return [file dirname $file]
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
    # The verb `settled` waits for a file that was written a moment ago.
    proc stamps {sources {verb stamp}} {
        set stamps [::mess::library $verb -files [files $sources]]
        lmap source $sources stamp $stamps {
            if {[lindex $source 1] eq "-command"} {
                set stamp ""
            } elseif {$stamp ne "" && [llength $source] > 1} {
                append stamp " " [lrange $source 1 end]
                if {[lindex $source 5] eq "-vad" && [are_features [list $source]]} {
                    set more [::mess::library $verb [archive_of [lindex $source 6]]]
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
        tcl::mathop::+ {*}[dict get [::mess::library survey $sources -channel mix] seconds]
    }

    # The samples in each source, after every check that needs no decoding. Of the commands, only the
    # first is run, to show that they work at all. Faults of the `forgiven` kinds are left for the reading.
    proc lengths {sources options {forgiven {}}} {
        variable assumed_seconds
        set rate [dict get $options -rate]
        if {[are_features $sources]} {
            set each [expr {int($rate / [lindex $sources 0 4])}]
            return [lmap frames [feature_frames $sources] {expr {$frames * $each}}]
        }
        set commands 0
        set surveyed [lmap source $sources {
            if {[lindex $source 1] eq "-command" && [incr commands] > 1} continue
            set source
        }]
        set survey [::mess::library survey $surveyed {*}$options]
        report [lmap problem [dict values [dict get $survey problems]] {
            if {[lindex $problem 0] in $forgiven} continue
            set problem
        }]
        if {!$commands} {
            return [dict get $survey samples]
        }
        set known [concat {*}[lmap source $surveyed samples [dict get $survey samples] {list $source $samples}]]
        lmap source $sources {
            if {[lindex $source 1] ne "-command"} {
                dict get $known $source
            } elseif {[dict exists [lrange $source 1 end] -end]} {
                expr {int($rate * ([lindex $source end] - [lindex $source end-2]))}
            } else {
                expr {int($rate * $assumed_seconds)}
            }
        }
    }

    # If that fails, the error names every source that is at fault.
    proc feature_frames {sources} {
        try {
            return [::mess::features::frames $sources]
        } trap MESS {message details} {}
        set problems [lmap source $sources {
            try {
                ::mess::features::frames [list $source]
                continue
            } trap MESS {problem own} {
                list [lindex [dict get $own -errorcode] 1] $problem
            }
        }]
        if {[llength $problems] > 1} {
            report $problems
        }
        return -options $details $message
    }

    # Fails if there are any problems, each a fault and a message.
    proc report {problems} {
        set messages [dict keys [concat {*}[lmap problem $problems {lreverse $problem}]]]
        if {[llength $messages] > 1} {
            ::mess::fail [lindex $problems 0 0] "[llength $messages] recordings cannot be used:[::mess::remarks::listing $messages]"
        } elseif {[llength $messages]} {
            ::mess::fail {*}[lindex $problems 0]
        }
    }

    # The pairs of places among the sources that hold the same speech and serve different parts, which
    # are a bit each.
    proc overlaps {sources lengths parts front} {
        if {[are_features $sources]} {
            return [::mess::library repeats [::mess::features::places $sources 2] $lengths $parts]
        }
        ::mess::library overlaps $sources $lengths $parts {*}[::mess::analysis::read_options $front]
    }

    # Whether two commands name one file, or two sets of features differ by no more than a dither.
    proc are_alike {a b} {
        if {[lindex $a 1] eq "-command" && [lindex $b 1] eq "-command"} {
            set theirs [all_files [list $b]]
            return [expr {1 in [lmap file [all_files [list $a]] {expr {$file in $theirs}}]}]
        }
        if {$a eq $b || ![are_features [list $a]]} {
            return 0
        }
        lassign [form meansub [mx read -files [::mess::features::places [list $a $b] 2]]] x y
        expr {[mx size $x] eq [mx size $y] && [lindex [mx size $x] 0] > 1 &&
            [mx at [mx mean [mx transpose [mx expr {std($x - $y) < 0.5 * std($x)}]]] 0 0] > 0.5}
    }

    proc is_unreadable {source} {
        ::mess::remarks::has unreadable $source
    }

    # Each source goes through the steps, and then to each of the branches, which are commands less
    # their first operand. Returns a list for each branch. While remarks are collected, audio that proves
    # unreadable is noted and gives no frames; elsewhere it is an error.
    proc through {sources steps branches options} {
        set none [mx zeros 0 1 -type float -rate [dict get $options -rate]]
        lassign [::mess::library front $sources [applied $steps $none] [applied $branches $none] {*}$options] \
            results problems
        dict for {place problem} $problems {
            lassign $problem fault message
            if {!$::mess::remarks::is_open || $fault ni {IO FORMAT VALUE RATE}} {
                ::mess::fail $fault $message
            }
            if {[::mess::remarks::note unreadable [lindex $sources $place] $message]} {
                ::mess::progress::warn $message
            }
        }
        return $results
    }

    proc applied {commands audio} {
        lmap command $commands {linsert $command 2 $audio}
    }
}
