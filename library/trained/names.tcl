# Speakers' names: which are allowed, how they are saved, and the folders that they stand for.

namespace eval ::mess::names {
    proc require {name} {
        if {$name in {"" unknown} || [regexp {[\x00-\x1f\x7f]} $name]} {
            ::mess::fail VALUE "a speaker's name cannot be empty or \"unknown\", or hold a control character"
        }
        set path [::mess::options::path $name]
        if {[file isfile $path] && [::mess::listing::is_audio $path]} {
            ::mess::fail ARGS "expected the speaker's name before the files, but got the recording \"$name\""
        }
    }

    # A name is kept as the bytes that a command line gives for it, so that it is the same name in
    # a UTF-8 terminal and under cron. One that the locale cannot spell is kept as UTF-8.
    proc spelling {name} {
        set bytes [encoding convertto $name]
        if {[encoding convertfrom $bytes] eq $name} {
            return [list [binary encode hex $bytes]]
        }
        list [binary encode hex [encoding convertto utf-8 $name]] utf-8
    }

    proc from_spelling {spelling} {
        encoding convertfrom {*}[lrange $spelling 1 1] [binary decode hex [lindex $spelling 0]]
    }

    # The folder names of a name as it is typed, composed and decomposed. New speakers get the second;
    # format 1 used the first.
    proc keys {name} {
        set bytes [binary decode hex [lindex [spelling $name] 0]]
        set text [encoding convertfrom utf-8 $bytes]
        list [key $bytes] {*}[lmap form {composed decomposed} {
            key [encoding convertto utf-8 [::mess::library unicode $form $text]]
        }]
    }

    # A name never becomes a path. The folder has its plain letters, for people, and two checksums.
    proc key {bytes} {
        format %.32s-%08x%08x [regsub -all {[^A-Za-z0-9]} $bytes _] [zlib crc32 $bytes] [zlib adler32 $bytes]
    }
}
