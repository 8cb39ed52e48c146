# A source says where an utterance lies. It is a list: a file, and then options with their values.

namespace eval ::mess::sources {
    proc from_files {files} {
        lmap file $files {list $file}
    }

    proc files {sources} {
        lmap source $sources {lindex $source 0}
    }

    # For a message.
    proc name {source} {
        join [list "\"[lindex $source 0]\"" {*}[lrange $source 1 end]]
    }

    # For each source, text that changes when its content does, or nothing if that cannot be known.
    proc stamps {sources} {
        lmap source $sources stamp [::mess::library stamp -files [files $sources]] {
            if {$stamp ne "" && [llength $source] > 1} {
                append stamp " " [lrange $source 1 end]
            }
            set stamp
        }
    }

    proc seconds {sources} {
        tcl::mathop::+ {*}[lmap facts [form info -files [files $sources]] {dict get $facts seconds}]
    }
}
