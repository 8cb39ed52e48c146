# Sources that are ready-made features, which stand in for a system's short-term analysis.

namespace eval ::mess::features {
    # The rows of each, from the archives' headers.
    proc frames {sources} {
        set rows [lmap facts [mx info -files [places $sources 2]] source $sources {
            if {[dict get $facts rows] > 0 && [dict get $facts cols] != [lindex [lappend columns [dict get $facts cols]] 0]} {
                ::mess::fail SHAPE "[::mess::sources::name $source] has [dict get $facts cols] columns,\
                    and the features before it have [lindex $columns 0]"
            }
            dict get $facts rows
        }]
        set masked [lsearch -all -exact [lmap source $sources {llength $source}] 7]
        set vads [lmap i $masked {lindex $sources $i 6}]
        foreach i $masked vad $vads facts [mx info -files $vads] {
            set decisions [expr {[dict get $facts rows] * [dict get $facts cols]}]
            if {$decisions != [lindex $rows $i]} {
                ::mess::fail SHAPE "\"$vad\" has $decisions speech decisions, and\
                    [::mess::sources::name [lindex $sources $i]] has [lindex $rows $i] frames"
            }
        }
        return $rows
    }

    # Two lists, the features and the speech masks. Without a mask, every frame is speech.
    proc read {sources} {
        set rate [lindex $sources 0 4]
        set features [mx cast [mx read -files [places $sources 2] -rate $rate] float]
        set masks [lmap source $sources size [mx size -each $features] {
            if {[llength $source] < 7} {
                mx ones [lindex $size 0] 1 -type float -rate $rate
            } else {
                mx rate [mx cast [mx reshape [mx read [lindex $source 6]] [lindex $size 0] 1] float] $rate
            }
        }]
        list $features $masks
    }

    proc places {sources index} {
        lmap source $sources {lindex $source $index}
    }
}
