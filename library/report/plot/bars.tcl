# Figures of grouped bars. They lie on their side if that is what makes their labels fit.

namespace eval ::mess::plot {
    proc draw_bars {figure width height} {
        set labels [dict get $figure labels]
        set log [dict get $figure ylog]
        lassign {} columns legend
        foreach {name values} [dict get $figure series] {
            if {$name ne ""} {
                lappend legend [list $name box [bar_colour [llength $columns]]]
            }
            lappend columns [on_scale [column $values] $log]
            if {[lindex [mx size [lindex $columns end]] 0] != [llength $labels]} {
                ::mess::fail SHAPE "the series \"$name\" must have a number for each of the [llength $labels] labels"
            }
        }
        set base [expr {$log ? floor([lindex [extent $columns] 0] - 0.1) : 0}]
        set fitting [expr {int(($width - 90) / ([widest $labels] + 6))}]
        set rows [expr {($height - 110) / 14}]
        set sideways [expr {[llength $labels] > $fitting && [llength $labels] <= $rows && [widest $labels] > 50}]
        set scale [fitted_axis $figure y [list {*}$columns [mx new $base]] 1 \
            [max 2 [expr {$sideways ? $width / 120 : $height / 65}]]]
        if {$sideways} {
            set figure [dict replace $figure xlabel [dict get $figure ylabel] ylabel [dict get $figure xlabel]]
            lassign [frame $figure $width $height $scale [label_axis $labels $rows 1] $legend] scale groups
        } else {
            set upright [expr {[llength $labels] > $fitting && [widest $labels] > 22}]
            set groups [label_axis $labels [expr {$upright ? ($width - 90) / 14 : $fitting}]]
            lassign [frame $figure $width $height $groups $scale $legend [list upright $upright]] groups scale
        }
        set foot [within $scale [place $scale [expr {$log ? [dict get $scale low] : 0}]]]
        set index -1
        foreach values $columns {
            incr index
            set group -1
            foreach value [mx get $values] {
                incr group
                if {$value != $value} continue
                set share [expr {0.76 / [llength $columns]}]
                set start [expr {$group - 0.38 + $index * $share}]
                set corners [list [place $groups $start] $foot \
                    [place $groups [expr {$start + 0.94 * $share}]] [within $scale [place $scale $value]]]
                box {*}[expr {$sideways ? [lreverse $corners] : $corners}] [bar_colour $index]
            }
        }
    }

    # Bars cannot be dashed, so the palette's second round is paler.
    proc bar_colour {index} {
        lassign [pen $index] colour dashes
        if {![llength $dashes]} {
            return $colour
        }
        format #%02x%02x%02x {*}[lmap part [scan $colour #%2x%2x%2x] {expr {($part + 255) / 2}}]
    }
}
