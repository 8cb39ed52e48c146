# Where figures go: side by side into an SVG file or a window.

namespace eval ::mess::plot {
    proc present {figures options} {
        set size [dict get $options -size]
        if {$size eq ""} {
            set size [natural_size $figures]
        } elseif {![regexp {^\s*([1-9]\d{2,3})\s+([1-9]\d{2,3})\s*$} $size -> width height] ||
                  min($width, $height) < 200 || max($width, $height) > 4000} {
            ::mess::fail ARGS "bad value for -size: expected a width and a height from 200 to 4000 but got \"$size\""
        }
        set file [dict get $options -out]
        if {$file eq ""} {
            return [show $figures $size [dict get $options -wait]]
        }
        switch -nocase -glob -- $file {
            *.svg {::mess::library write $file [svg $figures $size]}
            *.pdf {
                set text [svg $figures $size]
                if {[catch {exec rsvg-convert --format pdf --output [::mess::files::path $file] << $text} message]} {
                    ::mess::fail IO "cannot write \"$file\" with rsvg-convert, which is in the package librsvg2-bin: $message"
                }
            }
            default {::mess::fail ARGS "cannot write \"$file\": a plot's file name must end in .svg or .pdf"}
        }
    }

    # A long legend and many labels get room of their own.
    proc natural_size {figures} {
        set height 400
        reading figure {
            foreach figure $figures {
                set series [/ [llength [entry $figure series]] 2]
                set labels [llength [entry $figure ylabels]]
                set needed [switch [entry $figure kind] {
                    det {expr {500 + 18 * $series}}
                    image {expr {180 + 14 * $labels}}
                    default {expr {380 + 5 * $series}}
                }]
                set height [max $height [min $needed 760]]
            }
        }
        list 640 $height
    }

    proc grid_shape {figures} {
        set columns [expr {[llength $figures] > 1 ? 2 : 1}]
        list $columns [expr {([llength $figures] + $columns - 1) / $columns}]
    }

    # The corner and the scene of each figure, in a grid that fills the size.
    proc scenes {figures width height} {
        lassign [grid_shape $figures] columns rows
        lassign [list [max 200 [/ $width $columns]] [max 160 [/ $height $rows]]] width height
        set scenes {}
        set index -1
        foreach figure $figures {
            incr index
            lappend scenes [* [% $index $columns] $width] [* [/ $index $columns] $height] [scene $figure $width $height]
        }
        return $scenes
    }
}
