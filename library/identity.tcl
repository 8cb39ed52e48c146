# What tells an interrupted run that earlier results are still its own.

namespace eval ::mess::identity {
    # A checksum of the build, the system's place and text, and whatever else the results depend on. The
    # files that a system reads are known only once it has run: see inputs.tcl.
    proc of {system rest} {
        set build [lsort [glob -directory $::mess::home -types f * */*.tcl]]
        checksum [list [file normalize [::mess::system::file_of $system]] [::mess::sandbox::layers $system] \
            [::mess::library settled -files $build] $rest]
    }

    proc checksum {text} {
        set bytes [encoding convertto utf-8 $text]
        format %08x%08x [zlib crc32 $bytes] [zlib adler32 $bytes]
    }

    # A dict from each of the user's procs, which a system may call, to a checksum of its definition.
    proc procs {{space ::}} {
        if {$space in {::mess ::tcl ::oo ::tk ::ttk}} return
        concat {*}[lmap name [info procs [string trimright $space :]::*] {
            list $name [checksum [list [lmap word [info args $name] {info default $name $word value; list $word $value}] [info body $name]]]
        }] {*}[lmap child [namespace children $space] {procs $child}]
    }
}
