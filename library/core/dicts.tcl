# What Tcl's dict command lacks.

namespace eval ::mess::dicts {
    proc pick {dict keys} {
        lmap key $keys {dict get $dict $key}
    }

    # One field of each dict in a list.
    proc each {key dicts} {
        lmap dict $dicts {dict get $dict $key}
    }

    # Those of the keys that the dict has, and those that it lacks.
    proc among {dict keys} {
        lmap key $keys {if {[dict exists $dict $key]} {set key} else continue}
    }

    proc lacking {dict keys} {
        lmap key $keys {if {[dict exists $dict $key]} continue else {set key}}
    }
}
