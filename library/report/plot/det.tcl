# DET curves: miss against false-alarm rates, both in normal deviates.

namespace eval ::mess::plot {
    variable det_ticks {0.001 0.01 0.1 0.5 1 2 5 10 20 40 60 80 90 95 99}

    proc draw_det {figure width height} {
        lassign {} curves marks legend symbols
        set costs [dict merge $::mess::costs::usual [entry $figure costs]]
        foreach {name trials} [dict get $figure series] {
            lassign [operating_points $trials [entry [entry $figure thresholds] $name] $costs] points summary
            lappend legend [list [elide $name [max 60 [- $width 70 [measure $summary]]]][expr {$name eq "" ? "" : ": "}]$summary \
                line {*}[pen [llength $curves]]]
            lappend curves [det points $trials -probit 1]
            lappend marks $points
            set symbols [dict merge $symbols $points]
        }
        set key [lmap symbol [dict keys $symbols] {
            list [dict get [list circle EER square "MDE at [::mess::costs::columns $costs]" diamond HDE] $symbol] $symbol #555555
        }]
        set axis [det_axis [concat {*}[lmap points $marks {concat {*}[dict values $points]}]]]
        if {[dict exists $figure ylim]} {
            set axis [det_axis_within {*}[dict get $figure ylim]]
        }
        foreach label {xlabel ylabel} text {"False alarms (%)" "Misses (%)"} {
            if {[dict get $figure $label] eq ""} {
                dict set figure $label $text
            }
        }
        lassign [frame $figure $width $height $axis $axis $legend [list square 1 key $key]] x y
        stroke [list [dict get $x from] [dict get $y from] [dict get $x to] [dict get $y to]] #bbbbbb 1 {3 3}
        set index -1
        foreach curve $curves {
            set curve [mx expr {clip($curve, -8, 8)}]
            draw_series $x $y [mx slice $curve -cols 2] [mx slice $curve -cols 1] curve {*}[pen [incr index]]
        }
        set index -1
        foreach points $marks {
            set colour [lindex [pen [incr index]] 0]
            dict for {symbol point} $points {
                lassign $point false_alarms misses
                marker [within $x [place $x $false_alarms]] [within $y [place $y $misses]] $symbol $colour 5
            }
        }
    }

    # A dict from symbols to points in normal deviates, and the errors there as text.
    proc operating_points {trials threshold costs} {
        set eer [det eer $trials]
        set points [dict create circle [lrepeat 2 [deviate $eer]]]
        set summary [format "EER %.2f%%" [* 100 $eer]]
        foreach symbol {square diamond} name {MDE HDE} at [list [det threshold $trials mde {*}$costs] $threshold] {
            if {$at eq ""} continue
            set errors [det hde $trials $at {*}$costs]
            dict set points $symbol [list [deviate [dict get $errors pfa]] [deviate [dict get $errors pmiss]]]
            append summary [format ", %s %.4f" $name [dict get $errors hde]]
        }
        list $points $summary
    }

    proc deviate {rate} {
        mx get [mx expr {clip(probit($rate), -8, 8)}]
    }

    proc det_axis_within {low high} {
        if {!(0 < $low && $low < $high && $high < 100)} {
            ::mess::fail VALUE "the range of a DET plot is two rising percentages, above 0 and below 100, not \"$low $high\""
        }
        lassign [list [deviate [/ $low 100.0]] [deviate [/ $high 100.0]]] from to
        set ticks [concat {*}[lmap label $::mess::plot::det_ticks {
            set at [deviate [/ $label 100.0]]
            if {min($at - $from, $to - $at) > ($to - $from) / 16} {list $at $label}
        }]]
        dict create low $from high $to log 0 ticks [list $from $low {*}$ticks $to $high]
    }

    # From 0.1% to 60%, or as much further as the marks need. Rates of 0 and 1 lie at infinity, and
    # their marks sit on the frame.
    proc det_axis {marked} {
        lassign {-3.09 0.25} low high
        foreach at $marked {
            if {abs($at) < 8} {
                set low [min $low [- $at 0.1]]
                set high [max $high [+ $at 0.2]]
            }
        }
        set ticks {}
        foreach label $::mess::plot::det_ticks {
            set at [deviate [/ $label 100.0]]
            if {$at <= $low} {
                set ticks {}
            }
            lappend ticks $at $label
            if {$at >= $high} break
        }
        dict create low [lindex $ticks 0] high [lindex $ticks end-1] log 0 ticks $ticks
    }
}
