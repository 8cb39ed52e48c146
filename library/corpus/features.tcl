# Sources that are ready-made features, which stand in for a system's short-term analysis.

namespace eval ::mess::features {
    proc rate {sources} {
        dict get [lindex $sources 0] -rate
    }

    proc places {sources} {
        ::mess::dicts::each -features $sources
    }

    # The rows of each, from the archives' headers. An error names every source that is at fault.
    proc frames {sources} {
        try {
            return [checked_frames $sources]
        } trap MESS {message details} {}
        set problems [lmap source $sources {
            try {
                checked_frames [list $source]
                continue
            } trap MESS {problem own} {
                list [lindex [dict get $own -errorcode] 1] $problem
            }
        }]
        if {[llength $problems] > 1} {
            ::mess::sources::report $problems
        }
        return -options $details $message
    }

    proc checked_frames {sources} {
        lassign {} masked lengths
        set rows [lmap facts [mx info -files [places $sources]] source $sources {
            if {[dict get $facts rows] > 0 && [dict get $facts cols] != [lindex [lappend columns [dict get $facts cols]] 0]} {
                ::mess::fail SHAPE "[::mess::sources::name $source] has [dict get $facts cols] columns,\
                    and the features before it have [lindex $columns 0]"
            }
            if {[dict exists $source -vad]} {
                lappend masked $source
                lappend lengths [dict get $facts rows]
            }
            dict get $facts rows
        }]
        foreach source $masked length $lengths facts [mx info -files [::mess::dicts::each -vad $masked]] {
            set decisions [expr {[dict get $facts rows] * [dict get $facts cols]}]
            if {$decisions != $length} {
                ::mess::fail SHAPE "\"[dict get $source -vad]\" has $decisions speech decisions, and\
                    [::mess::sources::name $source] has $length frames"
            }
        }
        return $rows
    }

    # Two lists, the features and the speech masks. Without a mask, every frame is speech.
    proc read {sources} {
        set rate [rate $sources]
        set features [mx cast [mx read -files [places $sources] -rate $rate] float]
        set masks [lmap source $sources size [mx size -each $features] {
            if {[dict exists $source -vad]} {
                mx rate [mx cast [mx reshape [mx read [dict get $source -vad]] [lindex $size 0] 1] float] $rate
            } else {
                mx ones [lindex $size 0] 1 -type float -rate $rate
            }
        }]
        list $features $masks
    }
}
