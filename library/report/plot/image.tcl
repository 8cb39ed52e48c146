# Figures of a matrix as colours. Mx reduces it to the pixels, which become a paletted PNG.

namespace eval ::mess::plot {
    # Even steps along viridis, which rises steadily in lightness.
    variable ramp {#440154 #472d7b #3b528b #2c728e #21918c #28ae80 #5ec962 #addc30 #fde725}
    variable levels 64

    proc draw_image {figure width height} {
        set matrix [dict get $figure matrix]
        lassign [mx size $matrix] rows cols
        if {$rows == 0 || $cols == 0} {
            ::mess::fail EMPTY "cannot draw a matrix of $rows x $cols"
        }
        set cells [mx transpose [pool_rows [mx transpose [pool_rows [mx rate $matrix 0] $width]] $height]]
        set scale [axis {*}[extent [list [column [entry $figure zlim $cells]]]] 0 0 [max 2 [/ $height 80]]]
        set upright [expr {[widest [entry $figure xlabels]] + 6 > ($width - 190) / $rows}]
        set x [image_axis $figure x $rows [expr {[dict exists $figure xlabels] ? ($width - 190) / 14 : $width / 100}]]
        set y [image_axis $figure y $cols [expr {[dict exists $figure ylabels] ? ($height - 140) / 13 : $height / 65}]]
        set zlabel [entry $figure zlabel]
        set room [expr {round([widest [dict values [dict get $scale ticks]]]) + ($zlabel eq "" ? 22 : 40)}]
        lassign [frame $figure $width $height $x $y [speech_legend $figure] [list right $room \
            upright [expr {$upright && [dict exists $figure xlabels]}] top [* 10 [dict exists $figure speech]]]] x y
        lassign [list [dict get $x from] [dict get $x to] [dict get $y to] [dict get $y from]] left right top bottom

        set shown [mx transpose $cells]
        if {![dict exists $figure ylabels]} {
            set shown [mx slice $shown -rows ::-1]
        }
        paint [shades $shown $scale] $left $top $right $bottom
        if {[dict exists $figure speech]} {
            shade_speech [dict get $figure speech] $x [- $top 11] [- $top 2]
        }
        if {($right - $left) / $rows >= 26 && ($bottom - $top) / $cols >= 16} {
            write_cells $shown $scale $left $top [expr {double($right - $left) / $rows}] [expr {double($bottom - $top) / $cols}]
        }
        draw_colour_bar [dict replace $scale from $bottom to $top] [+ $right 12] $zlabel [+ $right $room 8]
    }

    # The ends that a figure gives are the centres of its first and last cells.
    proc image_axis {figure name cells ticks} {
        if {[dict exists $figure ${name}labels]} {
            set labels [dict get $figure ${name}labels]
            if {[llength $labels] != $cells} {
                ::mess::fail SHAPE "the figure has [llength $labels] ${name}labels for $cells cells"
            }
            return [label_axis $labels $ticks [string equal $name y]]
        }
        set log [dict get $figure ${name}log]
        lassign [mx get [on_scale [column [entry $figure $name [list 0 [- $cells 1]]]] $log]] first last
        set half [expr {$cells > 1 ? 0.5 * ($last - $first) / ($cells - 1) : 0.5}]
        set ends [list [- $first $half] [+ $last $half]]
        set axis [axis {*}[lsort -real $ends] $log 0 [max 2 [min $ticks $cells]]]
        if {$half < 0} {
            set axis [dict replace $axis low [lindex $ends 0] high [lindex $ends 1]]
        }
        dict replace $axis grid 0
    }

    # At most so many rows, each the mean of a block. Infinities and NaN are left out of the means.
    proc pool_rows {x most} {
        set step [expr {([lindex [mx size $x] 0] + $most - 1) / $most}]
        if {$step <= 1} {
            return $x
        }
        set ones [mx ones $step 1]
        set known [mx expr {abs($x) < 1e30}]
        mx div [form filter [mx expr {$known ? $x : 0}] $ones -step $step] [form filter $known $ones -step $step]
    }

    # Positions in the palette. NaN takes the one after the ramp, which is white.
    proc shades {values scale} {
        variable levels
        dict with scale {}
        mx expr {isnan($values) ? $levels : clip(floor($levels * (double($values) - $low) / ($high - $low)), 0, $levels - 1)}
    }

    proc paint {shades left top right bottom} {
        variable shapes
        lassign [mx size $shades] rows cols
        lassign [list [- $right $left] [- $bottom $top]] width height
        set wide [mx slice $shades -cols [mx expr {floor(([mx range 0 $width] + 0.5) * $cols / $width)}]]
        set lines [lmap row [mx get $wide] {binary format xc* [string map {.0 ""} $row]}]
        set pixels ""
        for {set i 0} {$i < $height} {incr i} {
            append pixels [lindex $lines [expr {int(($i + 0.5) * $rows / $height)}]]
        }
        lappend shapes [list image $left $top $width $height [png $width $height $pixels]]
    }

    proc png {width height pixels} {
        set file [binary format a* "\x89PNG\r\n\x1a\n"]
        foreach {type data} [list IHDR [binary format IIc5 $width $height {8 3 0 0 0}] PLTE [ramp_bytes] \
            IDAT [zlib compress $pixels] IEND ""] {
            set chunk [binary format a4a* $type $data]
            append file [binary format Ia*I [string length $data] $chunk [zlib crc32 $chunk]]
        }
        return $file
    }

    proc ramp_bytes {} {
        variable ramp
        variable levels
        set parts {}
        for {set level 0} {$level < $levels} {incr level} {
            set at [expr {($level + 0.5) / $levels * ([llength $ramp] - 1)}]
            lassign [lrange $ramp [int $at] end] below above
            foreach a [scan $below #%2x%2x%2x] b [scan $above #%2x%2x%2x] {
                lappend parts [expr {round($a + ($b - $a) * fmod($at, 1))}]
            }
        }
        binary format c* [lappend parts 255 255 255]
    }

    proc write_cells {shown scale left top width height} {
        variable levels
        set y [expr {$top - $height / 2}]
        foreach values [mx get $shown] shades [mx get [shades $shown $scale]] {
            set y [+ $y $height]
            set x [expr {$left - $width / 2}]
            foreach value $values shade $shades {
                set x [+ $x $width]
                if {$value != $value} continue
                set text [numeral [format [expr {abs($value) >= 100 ? "%.0f" : "%.3g"}] $value]]
                if {[measure $text 11] < $width} {
                    write $x $y $text center 11 [expr {$shade < 0.6 * $levels ? "white" : "black"}]
                }
            }
        }
    }

    proc draw_colour_bar {scale left label label_x} {
        variable levels
        lassign [list [dict get $scale to] [dict get $scale from]] top bottom
        paint [mx range [- $levels 1] -1 -step -1] $left $top [+ $left 12] $bottom
        foreach {value text} [dict get $scale ticks] {
            set y [round [place $scale $value]]
            stroke [list [+ $left 12] $y [+ $left 16] $y] #777777
            write [+ $left 19] $y $text w 12 #444444
        }
        write $label_x [expr {($top + $bottom) / 2}] [elide $label [- $bottom $top] 13] center 13 #222222 90
    }
}
