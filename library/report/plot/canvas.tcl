# Scenes on a Tk canvas. This file needs nothing but Tk, since it may be in a window's own interpreter.

namespace eval ::mess::canvas {
    # The source takes a width and a height, and gives the corner and the scene of each figure.
    proc create {canvas width height source} {
        canvas $canvas -width $width -height $height -background white -highlightthickness 0
        bind $canvas <Configure> [list [namespace current]::redraw %W $source]
        bind $canvas <Destroy> [list [namespace current]::clear %W]
        return $canvas
    }

    proc fill_window {window width height source} {
        set scale [expr {min(1.0, 0.9 * [winfo screenwidth $window] / $width, 0.85 * [winfo screenheight $window] / $height)}]
        pack [create $window.canvas [expr {int($scale * $width)}] [expr {int($scale * $height)}] $source] -fill both -expand 1
        bind $window <Escape> [list destroy $window]
        update idletasks
    }

    proc clear {canvas} {
        image delete {*}[lsearch -all -inline -glob [image names] mess:$canvas:*]
    }

    proc redraw {canvas source} {
        set scenes [{*}$source [winfo width $canvas] [winfo height $canvas]]
        $canvas delete all
        clear $canvas
        foreach {x y scene} $scenes {
            foreach shape $scene {
                $canvas move [add_[lindex $shape 0] $canvas {*}[lrange $shape 1 end]] $x $y
            }
        }
    }

    proc add_line {canvas points colour width dashes} {
        $canvas create line $points -fill $colour -width $width -dash $dashes
    }

    proc add_polygon {canvas points fill outline} {
        $canvas create polygon $points -fill $fill -outline $outline
    }

    proc add_text {canvas x y text anchor size colour angle} {
        $canvas create text $x $y -text $text -anchor $anchor -font [list Helvetica -$size] -fill $colour -angle $angle
    }

    proc add_image {canvas x y width height png} {
        set item [$canvas create image $x $y -anchor nw]
        $canvas itemconfigure $item -image [image create photo mess:$canvas:$item -format png -data $png]
        return $item
    }
}
