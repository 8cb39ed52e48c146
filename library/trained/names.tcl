# Speakers' names: which are allowed, how they are saved, and the folders that they stand for.

namespace eval ::mess::names {
    proc require {name} {
        if {$name in {"" unknown} || [regexp {[\x00-\x1f\x7f]} $name]} {
            ::mess::fail VALUE "a speaker's name cannot be empty or \"unknown\", or hold a control character"
        }
        set path [::mess::files::path $name]
        if {[file isfile $path] && [::mess::files::is_audio $path]} {
            ::mess::fail ARGS "expected the speaker's name before the files, but got the recording \"$name\""
        }
    }

    # A name is kept as the hex digits of its UTF-8. In format 1 a second word may follow.
    proc spelling {name} {
        binary encode hex [encoding convertto utf-8 $name]
    }

    proc from_spelling {spelling} {
        encoding convertfrom utf-8 [binary decode hex [lindex $spelling 0]]
    }

    # The folder names of a name as it is typed, composed and decomposed. New speakers get the second.
    # Format 1 used the first, or in a locale of single bytes the last.
    proc keys {name} {
        set forms [list $name {*}[lmap form {composed decomposed} {::mess::library unicode $form $name}]]
        lmap bytes [list {*}[lmap form $forms {encoding convertto utf-8 $form}] {*}[regexp -inline {^[\x01-\xff]+$} $name]] {
            # A name never becomes a path. The folder has its plain letters, for people, and a checksum.
            format %.32s-%s [regsub -all {[^A-Za-z0-9]} $bytes _] [::mess::files::checksum $bytes]
        }
    }
}
