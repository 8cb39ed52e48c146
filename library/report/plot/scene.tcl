# The drawing layer. A scene is a list of shapes, in pixels from the top left corner:
#
#   line points colour width dashes
#   polygon points fill outline
#   text x y string anchor size colour angle     the anchor is w, center or e
#   image x y width height png

namespace eval ::mess::plot {
    namespace path {::tcl::mathfunc ::tcl::mathop}

    # Okabe and Ito's colours, which the colour-blind can tell apart. Later series add dashes.
    variable palette {#0072b2 #d55e00 #009e73 #cc79a7 #e69f00 #56b4e9 #222222}
    variable dashes {{} {7 4} {2 3} {9 3 2 3}}
    variable speech_colour #f7e7b4

    # The shapes of the scene that is being drawn.
    variable shapes {}

    proc scene {figure width height} {
        variable shapes {}
        reading figure {
            set figure [dict merge {title "" xlabel "" ylabel "" xlog 0 ylog 0} $figure]
            set kind [dict get $figure kind]
            if {$kind ni {lines bars image det}} {
                ::mess::fail ARGS "a figure's kind is lines, bars, image or det, not \"$kind\""
            }
            draw_$kind $figure $width $height
        }
        return $shapes
    }

    # Figures and reports are plain dicts, so a malformed one shows up as an error of Tcl's own.
    proc reading {noun body} {
        try {
            uplevel 1 $body
        } trap MESS {message details} {
            return -options $details $message
        } on error message {
            ::mess::fail ARGS "bad $noun: $message"
        }
    }

    proc entry {dict key {fallback ""}} {
        if {[dict exists $dict $key]} {
            return [dict get $dict $key]
        }
        return $fallback
    }

    proc pen {index} {
        variable palette
        variable dashes
        set count [llength $palette]
        list [lindex $palette [% $index $count]] [lindex $dashes [% [/ $index $count] [llength $dashes]]]
    }

    proc stroke {points colour {width 1} {dashes {}}} {
        variable shapes
        lappend shapes [list line $points $colour $width $dashes]
    }

    proc fill {points colour {outline ""}} {
        variable shapes
        lappend shapes [list polygon $points $colour $outline]
    }

    proc box {x0 y0 x1 y1 colour {outline ""}} {
        fill [list $x0 $y0 $x1 $y0 $x1 $y1 $x0 $y1] $colour $outline
    }

    proc marker {x y shape colour {radius 4}} {
        lassign [dict get {circle {12 0 1} square {4 0.5 1.3} diamond {4 0 1.4}} $shape] corners turn scale
        set points {}
        for {set i 0} {$i < $corners} {incr i} {
            set angle [expr {6.2832 * ($i + $turn) / $corners}]
            lappend points [expr {$x + $scale * $radius * cos($angle)}] [expr {$y + $scale * $radius * sin($angle)}]
        }
        fill $points $colour white
    }

    proc write {x y text {anchor center} {size 12} {colour #222222} {angle 0}} {
        variable shapes
        if {$text ne ""} {
            lappend shapes [list text $x $y [regsub -all {[[:cntrl:]]} $text " "] $anchor $size $colour $angle]
        }
    }

    # The width of a text in a sans-serif font, a little overestimated.
    proc measure {text {size 12}} {
        set narrow [regexp -all {[ijlftr .,:;()'|/-]} $text]
        set wide [regexp -all {[A-Zmw%@]} $text]
        set square [regexp -all {[\u2e80-\uffff]} $text]
        expr {$size * (0.58 * [string length $text] - 0.24 * $narrow + 0.2 * $wide + 0.45 * $square)}
    }

    proc widest {texts {size 12}} {
        max 0 {*}[lmap text $texts {measure $text $size}]
    }

    # Cuts out the middle of a text that is too wide, since file names differ at both ends.
    proc elide {text width {size 12}} {
        set needed [measure $text $size]
        if {$needed <= $width} {
            return $text
        }
        set kept [expr {max(1, int([string length $text] * $width / $needed) / 2 - 1)}]
        return [string range $text 0 $kept-1]\u2026[string range $text end-[- $kept 1] end]
    }
}
