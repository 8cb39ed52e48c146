# What tells an interrupted run that earlier results are still its own.

namespace eval ::mess::identity {
    # A checksum of the build, the system's text, the files that it or its option values name, and
    # whatever else the results depend on.
    proc of {system values rest} {
        set layers [::mess::sandbox::layers $system]
        set build [lsort [glob -directory $::mess::home -types f * */*.tcl]]
        set words [concat $values [regexp -all -inline {[^\s"{}\[\];]+} [join [dict values $layers]]]]
        set files [list {*}$build {*}[named_files $words [file dirname [::mess::system::file_of $system]]]]
        checksum [list $layers [::mess::library stamp -files $files] $rest]
    }

    proc checksum {text} {
        set bytes [encoding convertto utf-8 $text]
        format %08x%08x [zlib crc32 $bytes] [zlib adler32 $bytes]
    }

    # A word may be a path, or end in the name of a file beside the system's, as $here/filters.mess does.
    proc named_files {words folder} {
        set files {}
        foreach word [lsort -unique $words] {
            foreach file [list [::mess::options::path $word] $folder/[lindex [split $word /] end]] {
                if {[file isfile $file]} {
                    lappend files $file
                }
            }
        }
        return $files
    }
}
