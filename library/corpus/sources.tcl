# A source says where an utterance lies. It is a dict with one of these keys:
#   -file path       an audio file
#   -command text    a shell command that writes audio
#   -features place  ready-made features, with their -rate and perhaps the place of their -vad
# Audio may also have these:
#   -channel n       the channel, whatever the user's own -channel
#   -side n          the same, but a file with one channel gives that
#   -from s, -to s   the recording is this part of the file
#   -start s, -end s the utterance is this part of the recording

namespace eval ::mess::sources {
    proc from_files {files} {
        lmap file $files {list -file $file}
    }

    proc is_command {source} {
        dict exists $source -command
    }

    # A corpus has features for all of its utterances, or for none.
    proc are_features {sources} {
        dict exists [lindex $sources 0] -features
    }

    # The audio file, command or archive.
    proc origin {source} {
        if {[dict exists $source -features]} {
            return [archive_of [dict get $source -features]]
        }
        dict get $source [expr {[is_command $source] ? "-command" : "-file"}]
    }

    # The file of a place such as feats.ark:17[0:99].
    proc archive_of {place} {
        regsub {(:\d+)?(\[[\d:, ]*\])?$} $place ""
    }

    # The files that it is read from. Those of a command are the ones among its arguments.
    proc files {source} {
        if {[dict exists $source -vad]} {
            return [list [origin $source] [archive_of [dict get $source -vad]]]
        } elseif {![is_command $source]} {
            return [list [origin $source]]
        }
        lmap word [lrange [regexp -all -inline {"[^"]*"|'[^']*'|[^\s|<>;]+} [origin $source]] 1 end] {
            set word [::mess::files::path [string trim $word {"'}]]
            if {![file isfile $word]} continue
            set word
        }
    }

    proc all_files {sources} {
        concat {*}[lmap source $sources {files $source}]
    }

    # For a message.
    proc name {source} {
        if {[dict exists $source -features]} {
            return "\"[dict get $source -features]\""
        }
        join [list "\"[origin $source]\"" {*}[dict remove $source -file -command]]
    }

    proc name_at {sources place} {
        name [lindex $sources $place]
    }

    # For each source, text that changes when its content does, or nothing if that cannot be known.
    proc stamps {sources} {
        lmap source $sources {
            set stamps [lmap file [files $source] {::mess::library stamp $file}]
            if {![is_command $source] && "" ni $stamps} {list $stamps [dict remove $source -file]}
        }
    }

    # Text that changes when any of their files does.
    proc state {sources} {
        ::mess::library settled -files [lsort -unique [all_files $sources]]
    }

    proc is_unreadable {source} {
        ::mess::remarks::has unreadable $source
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
}
