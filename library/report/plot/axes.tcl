# Axes. Each is a dict: low and high, ticks (values and labels), and for a log axis, log 1. All its
# values are on its own scale, which is linear, logarithmic or in normal deviates.

namespace eval ::mess::plot {
    # An axis over the range. If it is loose, it grows to the next ticks.
    proc axis {low high log loose count} {
        if {$high - $low <= 1e-9 * max(abs($low), abs($high), 1e-290)} {
            set half [expr {$log || $low == 0 ? 0.5 : 0.1 * abs($low)}]
            lassign [list [- $low $half] [+ $high $half]] low high
        }
        if {$log} {
            set margin [expr {$loose ? 0.04 * ($high - $low) : 0}]
            return [log_axis [- $low $margin] [+ $high $margin] $count]
        }
        set step [round_step [expr {($high - $low) / double($count)}]]
        if {$loose} {
            # An end that lies on a tick gets another, unless that would cross 0.
            set low [expr {max($low >= 0 ? 0 : -Inf, $step * floor($low / $step - 0.02))}]
            set high [expr {min($high <= 0 ? 0 : Inf, $step * ceil($high / $step + 0.02))}]
        }
        dict create low $low high $high log 0 ticks [linear_ticks $low $high $step]
    }

    proc round_step {least} {
        set decade [expr {10.0 ** floor(log10($least))}]
        foreach factor {1 2 5 10} {
            if {$factor * $decade >= 0.85 * $least} {
                return [* $factor $decade]
            }
        }
    }

    proc linear_ticks {low high step} {
        set ticks {}
        for {set i [entier [ceil [expr {$low / $step - 1e-6}]]]} {$i <= $high / $step + 1e-6} {incr i} {
            lappend ticks [* $i $step] [numeral [* $i $step]]
        }
        return $ticks
    }

    proc log_axis {low high count} {
        set decades [- $high $low]
        set ticks {}
        if {$decades < 0.8} {
            lassign [list [pow 10 $low] [pow 10 $high]] first last
            foreach {value label} [linear_ticks $first $last [round_step [expr {($last - $first) / $count}]]] {
                lappend ticks [log10 $value] $label
            }
        } else {
            set factors [expr {3 * $decades <= 2.1 * $count ? {1 2 5} : 1}]
            set stride [expr {int(ceil($decades / (1.5 * $count)))}]
            for {set power [int [floor $low]]} {$power <= $high + 1e-9} {incr power $stride} {
                foreach factor $factors {
                    set at [+ $power [log10 $factor]]
                    if {$at >= $low - 1e-9 && $at <= $high + 1e-9} {
                        lappend ticks $at [numeral [pow 10 $at]]
                    }
                }
            }
        }
        dict create low $low high $high log 1 ticks $ticks
    }

    proc numeral {value} {
        set text [format %.10g $value]
        if {$value != 0 && (abs($value) < 1e-4 || abs($value) >= 1e7)} {
            regsub {\.?0*e\+?(-?)0*} [format %.9e $value] {e\1} text
        }
        string map {- \u2212} $text
    }

    # An axis with a cell for each label, counted from 0. Labels are left out if they would crowd.
    proc label_axis {labels room {reversed 0}} {
        set count [max 1 [llength $labels]]
        set stride [expr {int(ceil(double($count) / max(1, $room)))}]
        set ticks {}
        for {set i 0} {$i < [llength $labels]} {incr i $stride} {
            lappend ticks $i [lindex $labels $i]
        }
        set ends [list -0.5 [- $count 0.5]]
        dict create low [lindex $ends $reversed] high [lindex $ends [! $reversed]] log 0 ticks $ticks grid 0
    }

    # The axis x or y of a figure, for columns of values on that axis's scale.
    proc fitted_axis {figure name columns loose count} {
        set log [dict get $figure ${name}log]
        if {[dict exists $figure ${name}lim]} {
            set columns [list [on_scale [column [dict get $figure ${name}lim]] $log]]
            set loose 0
        }
        axis {*}[extent $columns] $log $loose $count
    }

    # The least and greatest finite elements.
    proc extent {matrices} {
        set ends {}
        foreach x $matrices {
            set finite [mx select $x [mx expr {abs($x) < 1e300}]]
            if {0 ni [mx size $finite]} {
                lappend ends [mx get [mx min $finite -axis all]] [mx get [mx max $finite -axis all]]
            }
        }
        expr {[llength $ends] ? [list [min {*}$ends] [max {*}$ends]] : {0 1}}
    }

    # A column of doubles, from numbers or a matrix. An empty word is a missing number.
    proc column {values} {
        if {[kind_of $values] eq "mx"} {
            return [mx rate [mx cast [mx reshape $values -1 1] double] 0]
        }
        if {![llength $values]} {
            return [mx zeros 0 1]
        }
        set numbers [mx new [lmap value $values {expr {$value in {"" NaN -NaN nan} ? "1.5e308" : $value}}]]
        mx reshape [mx expr {$numbers == 1.5e308 ? NaN : $numbers}] -1 1
    }

    proc on_scale {values log} {
        if {$log} {
            return [mx expr {$values > 0 ? log10($values) : NaN}]
        }
        return $values
    }

    # Where a value, or a column of them, falls on an axis that "frame" has placed.
    proc place {axis value} {
        dict with axis {}
        expr {$from + ($to - $from) * double($value - $low) / ($high - $low)}
    }

    proc place_all {axis values} {
        dict with axis {}
        mx expr {clip($from + ($to - $from) * ($values - $low) / ($high - $low), -1e5, 1e5)}
    }
}
