# Which band to work in, for a system that has a wide-band form.

namespace eval ::mess::bandwidth {
    variable option {-bandwidth narrow|wide "" "for a system that has both: up to 4 kHz, or 8 kHz (default: what the audio has)"}
    # A brief recording may have no sound that reaches high, so a few that seem narrow do not decide.
    variable most_narrow 0.05 most_examined 200

    proc require {choice} {
        if {$choice ni {"" narrow wide}} {
            ::mess::fail ARGS "bad value for -bandwidth: expected narrow or wide but got \"$choice\""
        }
        return $choice
    }

    # `parts` is a dict from a name to a list of sources, and the options for "form channel" that they
    # pass through. Returns the band, and a dict of the remark that a narrow one may need.
    proc choose {choice parts channel} {
        variable most_narrow
        if {$choice ne ""} {
            return [list $choice {}]
        }
        lassign {{} 0} narrow_parts any_wide
        dict for {name part} $parts {
            lassign [examine {*}$part $channel] examined wide
            incr any_wide $wide
            if {$examined - $wide > $most_narrow * $examined} {
                lappend narrow_parts "$name, in [expr {$examined - $wide}] of the $examined recordings examined"
            }
        }
        if {!$any_wide} {
            return {narrow {}}
        }
        expr {[llength $narrow_parts] ? [list narrow [list narrowed $narrow_parts]] : {wide {}}}
    }

    # Of some sources spread over the list: how many can be read, and how many of those are wide-band.
    # What is wrong with a recording is reported when the work comes to it.
    proc examine {sources degrade channel} {
        variable most_examined
        if {[::mess::sources::are_features $sources]} {
            return [list [llength $sources] 0]
        }
        set count [expr {min([llength $sources], $most_examined)}]
        for {set i 0; set some {}} {$i < $count} {incr i} {
            lappend some [lindex $sources [expr {$i * [llength $sources] / $count}]]
        }
        set steps [list {seg squeeze -ends 1} {*}[if {[llength $degrade]} {list [list form channel {*}$degrade]}]]
        mess scope {
            lassign [::mess::analysis::attempt $some $steps {{seg wideband}} \
                [::mess::analysis::read_options [list -rate $::mess::analysis::telephone_rate -channel $channel]]] results problems
            set wide [llength [lsearch -all [lmap flag [lindex $results 0] {::mess::analysis::is_wide $flag}] 1]]
        }
        list [expr {$count - [dict size $problems]}] $wide
    }
}
