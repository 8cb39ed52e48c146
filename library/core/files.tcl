# Names of files, and what the library does with files itself.

namespace eval ::mess::files {
    # Tcl's own commands would take ~name for a user's home, |name for a program to run and -name for
    # an option. Here only ~/ is special.
    proc path {name} {
        regsub {^(~[^/]|\||-.)} $name {./&}
    }

    proc tail {name} {
        regsub {^\./} [file tail [path $name]] ""
    }

    # The file's name with a word before its extension.
    proc variant_of {file word} {
        return [file rootname $file]-$word[file extension $file]
    }

    proc is_audio {file} {
        expr {[string tolower [file extension $file]] in [::mess::library extensions]}
    }

    proc unique {} {
        return [clock microseconds]-[pid]
    }

    # Sixteen digits that stand for the bytes. The folders of enrolled speakers are named by it.
    proc checksum {bytes} {
        format %08x%08x [zlib crc32 $bytes] [zlib adler32 $bytes]
    }

    proc text_checksum {text} {
        checksum [encoding convertto utf-8 $text]
    }

    # Gives the errors of Tcl's own file commands the code MESS IO.
    proc on_disk {script} {
        try {
            uplevel 1 $script
        } on error message {
            ::mess::fail IO $message
        }
    }

    proc make_folder {folder} {
        on_disk {file mkdir $folder}
    }

    proc read_text {file {translation lf}} {
        on_disk {set channel [open $file]}
        try {
            chan configure $channel -encoding utf-8 -translation $translation
            read $channel
        } finally {
            close $channel
        }
    }

    # A place for what is kept between runs.
    proc cached {name} {
        set folder ~/.cache
        if {[info exists ::env(XDG_CACHE_HOME)] && $::env(XDG_CACHE_HOME) ne ""} {
            set folder $::env(XDG_CACHE_HOME)
        }
        make_folder $folder/tclmess
        file normalize $folder/tclmess/$name
    }
}
