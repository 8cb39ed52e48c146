# What surrounds the data: title, ticks, labels and legend. The legend lies below the axes, so it
# never hides anything.

namespace eval ::mess::plot {
    # Those of the last frame, for a window that lets the pointer move things.
    variable last_axes

    # Draws the frame, and returns the two axes with their ends in pixels, "from" and "to". Each
    # entry of the legend is a text, a symbol, a colour and dashes. The layout may ask for room at
    # the right or top, a square, upright labels on x, or a key: one more row of legend.
    proc frame {figure width height x y legend {layout {}}} {
        set layout [dict merge {right 0 top 0 square 0 upright 0 key {}} $layout]
        foreach key {title xlabel ylabel} {
            set $key [dict get $figure $key]
        }
        set ylabels [tick_labels $y [* 0.35 $width]]
        set xlabels [tick_labels $x [* 0.25 $height] [dict get $layout upright]]
        set rows [legend_rows $legend [- $width 16] [max 1 [/ $height 45]]]
        lappend rows {*}[legend_rows [dict get $layout key] [- $width 16] 1]
        set titles [concat {*}[lmap text [list $title [entry $figure remark]] {title_lines $text [- $width 16]}]]

        set below [expr {[dict get $layout upright] ? [widest $xlabels] + 12 : 24}]
        set left [expr {round([widest $ylabels]) + ($ylabel eq "" ? 16 : 36)}]
        set right [expr {$width - 22 - [dict get $layout right]}]
        set top [expr {14 + 20 * [llength $titles] + [dict get $layout top]}]
        set legend_top [expr {$height - 6 - 18 * [llength $rows]}]
        set bottom [expr {max($top + 20, round($legend_top - $below) - ($xlabel eq "" ? 4 : 24))}]
        set right [max $right [+ $left 20]]
        if {[dict get $layout square] && $right - $left > $bottom - $top} {
            incr left [expr {($right - $left - $bottom + $top) / 2}]
            set right [expr {$left + $bottom - $top}]
        }
        set x [dict replace $x from $left to $right]
        set y [dict replace $y from $bottom to $top]

        set line -2
        foreach text $titles {
            write [/ $width 2] [incr line 20] $text center 14
        }
        write [expr {($left + $right) / 2}] [+ $bottom $below 10] [elide $xlabel [- $width 60] 13] center 13
        write [- $left [widest $ylabels] 22] [expr {($top + $bottom) / 2}] \
            [elide $ylabel [expr {$bottom + $top - 8}] 13] center 13 #222222 90
        if {[dict exists $figure speech] && [dict get $figure kind] eq "lines"} {
            shade_speech [dict get $figure speech] $x $top $bottom
        }
        draw_x_ticks $x $y $xlabels [dict get $layout upright]
        draw_y_ticks $x $y $ylabels
        box $left $top $right $bottom "" #777777
        draw_legend $rows $width $legend_top
        variable last_axes [list $x $y]
        return $last_axes
    }

    proc title_lines {title width} {
        if {[measure $title 14] <= $width} {
            return [lrepeat [expr {$title ne ""}] $title]
        }
        set cut [string first " " $title [expr {[string length $title] / 2 - 4}]]
        set lines [if {$cut < 0} {list $title} else {list [string range $title 0 $cut-1] [string range $title $cut+1 end]}]
        lmap line $lines {elide $line $width 14}
    }

    proc tick_labels {axis room {limited 1}} {
        lmap {- label} [dict get $axis ticks] {
            if {$limited} {elide $label $room} else {set label}
        }
    }

    proc draw_x_ticks {x y labels upright} {
        set bottom [dict get $y from]
        set free -Inf
        foreach {value -} [dict get $x ticks] label $labels {
            set at [round [place $x $value]]
            if {[entry $x grid 1]} {
                stroke [list $at $bottom $at [dict get $y to]] #e2e2e2
            }
            stroke [list $at $bottom $at [+ $bottom 4]] #777777
            if {$upright} {
                write $at [+ $bottom 7] $label e 12 #444444 90
            } elseif {$at - [measure $label] / 2 >= $free} {
                write $at [+ $bottom 14] $label center 12 #444444
                set free [expr {$at + [measure $label] / 2 + 2}]
            }
        }
    }

    proc draw_y_ticks {x y labels} {
        set left [dict get $x from]
        set last Inf
        foreach {value -} [dict get $y ticks] label $labels {
            set at [round [place $y $value]]
            if {[entry $y grid 1]} {
                stroke [list $left $at [dict get $x to] $at] #e2e2e2
            }
            stroke [list [- $left 4] $at $left $at] #777777
            if {abs($at - $last) >= 11} {
                write [- $left 7] $at $label e 12 #444444
                set last $at
            }
        }
    }

    # Rows of entries, each with its width first: in one row, or else in columns. What does not fit
    # is counted in the last.
    proc legend_rows {legend width most} {
        set legend [lmap item $legend {lset item 0 [elide [lindex $item 0] [- $width 44]]}]
        set sizes [lmap item $legend {+ [measure [lindex $item 0]] 44}]
        if {[+ {*}$sizes] <= $width} {
            return [lrepeat [expr {[llength $legend] > 0}] [lmap item $legend size $sizes {list $size {*}$item}]]
        }
        set size [max {*}$sizes]
        set columns [max 1 [int [/ $width $size]]]
        set room [* $columns $most]
        if {[llength $legend] > $room} {
            set legend [lreplace $legend $room-1 end [list "and [- [llength $legend] $room -1] more" none]]
        }
        set rows {}
        for {set i 0} {$i < [llength $legend]} {incr i $columns} {
            lappend rows [lmap item [lrange $legend $i [+ $i $columns -1]] {list $size {*}$item}]
        }
        return $rows
    }

    proc draw_legend {rows width top} {
        set longest [max 0 {*}[lmap row $rows {+ {*}[lmap item $row {lindex $item 0}]}]]
        set y [- $top 9]
        foreach row $rows {
            set x [expr {max(8, ($width - $longest) / 2 + 8)}]
            incr y 18
            foreach item $row {
                lassign $item size text symbol colour dashes
                switch $symbol {
                    line {stroke [list $x $y [+ $x 22] $y] $colour 2.5 $dashes}
                    box {box [+ $x 8] [- $y 6] [+ $x 22] [+ $y 6] $colour}
                    circle - square - diamond {marker [+ $x 16] $y $symbol $colour 5}
                }
                write [+ $x 28] $y $text w
                set x [+ $x $size]
            }
        }
    }

    proc speech_legend {figure} {
        variable speech_colour
        lrepeat [dict exists $figure speech] [list speech box $speech_colour]
    }

    # Fills the times at which most of a pixel's frames are speech.
    proc shade_speech {mask x top bottom} {
        variable speech_colour
        set share [pool_rows [mx expr {$mask != 0}] [expr {([dict get $x to] - [dict get $x from]) / 2}]]
        foreach segment [mx get [seg segments [mx expr {$share >= 0.5}]]] {
            lassign [lmap time $segment {within $x [place $x $time]}] start end
            box $start $top $end $bottom $speech_colour
        }
    }

    proc within {axis pixel} {
        dict with axis {}
        max [min $from $to] [min $pixel [max $from $to]]
    }
}
