# Scenes as SVG.

namespace eval ::mess::plot {
    # Text for XML or HTML. XML allows no control characters, even escaped.
    proc escape {text} {
        regsub -all {[\x00-\x08\x0b-\x1f\ufffe\uffff]} [string map {& &amp; < &lt; > &gt; \" &quot;} $text] " "
    }

    # The figures in a grid of cells of one size.
    proc svg {figures size} {
        lassign $size width height
        lassign [grid_shape $figures] columns rows
        lassign [list [* $columns $width] [* $rows $height]] full_width full_height
        set lines [list "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"$full_width\" height=\"$full_height\"\
            viewBox=\"0 0 $full_width $full_height\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\"\
            stroke-linejoin=\"round\">" \
            "<title>[escape [entry [lindex $figures 0] title]]</title>" \
            {<rect width="100%" height="100%" fill="white"/>}]
        foreach {x y scene} [scenes $figures $full_width $full_height] {
            # Half a pixel puts thin lines on whole pixels.
            lappend lines "<g transform=\"translate([+ $x 0.5] [+ $y 0.5])\">"
            foreach shape $scene {
                lappend lines [svg_[lindex $shape 0] {*}[lrange $shape 1 end]]
            }
            lappend lines </g>
        }
        join [lappend lines </svg>\n] \n
    }

    proc svg_numbers {numbers} {
        string trimright [string map {".0 " " "} [format [string repeat "%.1f " [llength $numbers]] {*}$numbers]]
    }

    proc svg_line {points colour width dashes} {
        set dashed [expr {[llength $dashes] ? " stroke-dasharray=\"$dashes\"" : ""}]
        return "<polyline points=\"[svg_numbers $points]\" fill=\"none\" stroke=\"$colour\" stroke-width=\"$width\"$dashed/>"
    }

    proc svg_polygon {points fill outline} {
        set stroked [expr {$outline eq "" ? "" : " stroke=\"$outline\""}]
        return "<polygon points=\"[svg_numbers $points]\" fill=\"[expr {$fill eq "" ? "none" : $fill}]\"$stroked/>"
    }

    proc svg_text {x y text anchor size colour angle} {
        set turned [expr {$angle ? " transform=\"rotate(-$angle [svg_numbers [list $x $y]])\"" : ""}]
        return "<text x=\"[svg_numbers $x]\" y=\"[svg_numbers [expr {$y + 0.35 * $size}]]\" font-size=\"$size\"\
            text-anchor=\"[dict get {w start center middle e end} $anchor]\" fill=\"$colour\"$turned>[escape $text]</text>"
    }

    proc svg_image {x y width height png} {
        return "<image x=\"[- $x 0.5]\" y=\"[- $y 0.5]\" width=\"$width\" height=\"$height\"\
            href=\"data:image/png;base64,[binary encode base64 $png]\"/>"
    }
}
