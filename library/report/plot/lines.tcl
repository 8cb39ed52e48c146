# Figures of lines. Mx first thins a long series to the points that can be seen.

namespace eval ::mess::plot {
    proc draw_lines {figure width height} {
        lassign {} xs ys styles legend
        foreach {name series} [dict get $figure series] {
            lappend xs [on_scale [column [dict get $series x]] [dict get $figure xlog]]
            lappend ys [on_scale [column [dict get $series y]] [dict get $figure ylog]]
            lassign [mx size -each [list [lindex $xs end] [lindex $ys end]]] x_size y_size
            if {$x_size ne $y_size} {
                ::mess::fail SHAPE "the series \"$name\" has [lindex $x_size 0] x but [lindex $y_size 0] y"
            }
            set style [entry $series style [expr {[lindex $x_size 0] <= 25 ? "both" : "line"}]]
            if {$style ni {line points both outline}} {
                ::mess::fail ARGS "a series' style is line, points, both or outline, not \"$style\""
            }
            if {$name ne ""} {
                set symbol [expr {$style eq "points" ? "circle" : "line"}]
                lappend legend [list $name $symbol {*}[pen [llength $styles]]]
            }
            lappend styles $style
        }
        set x [fitted_axis $figure x $xs 0 [max 2 [/ $width 90]]]
        if {"line" ni $styles && ![dict exists $figure xlim]} {
            set margin [expr {0.03 * ([dict get $x high] - [dict get $x low])}]
            set x [dict replace $x low [- [dict get $x low] $margin] high [+ [dict get $x high] $margin]]
        }
        set y [fitted_axis $figure y $ys 1 [max 2 [/ $height 65]]]
        lassign [frame $figure $width $height $x $y [list {*}$legend {*}[speech_legend $figure]]] x y
        set index -1
        foreach across $xs up $ys style $styles {
            draw_series $x $y $across $up $style {*}[pen [incr index]]
        }
    }

    proc draw_series {x y across up style colour dashes} {
        set points [visible_points $x $y $across $up [expr {$style in {points outline} ? 25000 : 1200}]]
        set width [expr {$style eq "outline" || $style eq "line" && [llength $points] > 1001 ? 1 : 1.8}]
        if {$style ne "points"} {
            foreach run [runs $points $x $y] {
                stroke $run $colour $width $dashes
            }
        }
        if {$style in {points both}} {
            foreach point $points {
                lassign $point px py
                if {$px == $px && $py == $py && [inside $x $y $px $py]} {
                    marker $px $py circle $colour 3.5
                }
            }
        }
    }

    # Points in pixels. Of more than the most, it keeps the highest and the lowest in each column of pixels.
    proc visible_points {x y across up most} {
        set px [mx expr {isnan($across) ? NaN : [place_all $x $across]}]
        set py [mx expr {isnan($up) ? NaN : [place_all $y $up]}]
        set points [mx join $px $py -axis 1]
        lassign [list [dict get $x from] [dict get $x to]] left right
        if {[lindex [mx size $points] 0] > $most} {
            set columns [mx expr {isnan($px + $py) ? -1 : floor(clip($px, $left - 1, $right + 1))}]
            set order [mx argsort [mx expr {$columns * 1e6 + (isnan($py) ? 0 : $py)}]]
            set sorted [mx slice $columns -rows $order]
            set ends [mx replace [mx expr {$sorted != $sorted[t-1] || $sorted != $sorted[t+1]}] 1 -rows {0 end}]
            set points [mx slice $points -rows [mx sort [mx select $order $ends]]]
        }
        mx get $points
    }

    proc inside {x y px py} {
        expr {abs([within $x $px] - $px) < 0.01 && abs([within $y $py] - $py) < 0.01}
    }

    # The stretches of a line that lie within the axes, broken where a number is missing.
    proc runs {points x y} {
        lassign [list [dict get $x from] [dict get $x to] [dict get $y to] [dict get $y from]] left right top bottom
        lassign {{} {} NaN NaN} runs run x0 y0
        foreach point $points {
            lassign $point x1 y1
            if {$x0 >= $left && $x0 <= $right && $x1 >= $left && $x1 <= $right &&
                $y0 >= $top && $y0 <= $bottom && $y1 >= $top && $y1 <= $bottom} {
                if {![llength $run]} {
                    lappend run $x0 $y0
                }
                lappend run $x1 $y1
            } elseif {$x0 == $x0 && $y0 == $y0 && $x1 == $x1 && $y1 == $y1} {
                set part [clipped $x0 $y0 $x1 $y1 $left $right $top $bottom]
                lappend run {*}[lrange $part [expr {[llength $run] ? 2 : 0}] end]
                if {![inside $x $y $x1 $y1]} {
                    lappend runs $run
                    set run {}
                }
            } else {
                lappend runs $run
                set run {}
            }
            set x0 $x1
            set y0 $y1
        }
        lsearch -all -inline -not -exact [lappend runs $run] {}
    }

    # Liang and Barsky's clipping of a segment: its two new ends, or nothing.
    proc clipped {x0 y0 x1 y1 left right top bottom} {
        lassign [list [- $x1 $x0] [- $y1 $y0] 0.0 1.0] dx dy enter leave
        foreach speed [list [- $dx] $dx [- $dy] $dy] gap [list [- $x0 $left] [- $right $x0] [- $y0 $top] [- $bottom $y0]] {
            if {$speed < 0} {
                set enter [max $enter [/ $gap $speed]]
            } elseif {$speed > 0} {
                set leave [min $leave [/ $gap $speed]]
            } elseif {$gap < -0.01} {
                return
            }
        }
        if {$enter > $leave} return
        list [+ $x0 [* $enter $dx]] [+ $y0 [* $enter $dy]] [+ $x0 [* $leave $dx]] [+ $y0 [* $leave $dy]]
    }
}
