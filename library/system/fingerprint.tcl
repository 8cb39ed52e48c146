# What tells an interrupted run that earlier results are still its own.

namespace eval ::mess::fingerprint {
    # A checksum of the build, the system's layers and whatever else the results depend on. The files
    # that a system reads are known only once it has run: see core/inputs.tcl.
    proc of {recipe rest} {
        set build [lsort [glob -directory $::mess::home -types f * */*.tcl */*/*.tcl modules/*]]
        set places [lmap layer [dict get $recipe layers] {file normalize [dict get $layer file]}]
        ::mess::files::text_checksum [list $recipe $places [::mess::library settled -files $build] $rest]
    }

    # A dict from each of the user's procs, which a system may call, to a checksum of its definition.
    proc procs {{space ::}} {
        if {$space in {::mess ::tcl ::oo ::tk ::ttk}} return
        concat {*}[lmap {name definition} [apply $::mess::script::definitions [string trimright $space :]] {
            list ${space}::$name [::mess::files::text_checksum $definition]
        }] {*}[lmap child [namespace children $space] {procs $child}]
    }
}
