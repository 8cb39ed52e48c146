# The plotting commands. Their code is in plot/, and is read when first needed:
#
#   object -> figures (pictures) -> scenes (frame, lines, bars, image, det) -> svg or canvas

namespace eval ::mess::plot {
    proc load {} {
        ::mess::read_scripts report plot/*
        proc load {} {}
    }

    proc plot {object options} {
        load
        set out [dict get $options -out]
        ::mess::outputs::guarding [if {$out ne ""} {list -out [list $out]}] {
            mess scope {present [pictures $object $options] $options}
        }
    }

    proc as_report {value} {
        if {[::mess::results::is_results $value]} {
            return [dict replace [::mess::results::report [::mess::results::require $value]] title "Speaker verification"]
        }
        return $value
    }

    proc report {report file options} {
        load
        mess scope {::mess::library write $file [page [as_report $report]]}
    }
}

::mess::library define {plot object} "Draws an object, a figure, a report or a file, in a window or a file." {
    {-out       file     "" "write this .svg or .pdf file in place of opening a window"}
    {-as        picture  "" "another picture, such as histogram, waveform, trajectories or impulse"}
    {-title     text     "" "in place of the picture's own"}
    {-size      list     "" "the width and height of a figure, in pixels"}
    {-speech    mask     "" "mark the speech that this mask selects"}
    {-cols      list     "" "the columns to draw, as for \"mx slice\""}
    {-range     list     "" "the lowest and highest value on y, of an image's colours, or in percent on a DET plot"}
    {-threshold x        "" "mark the hard decisions at this score"}
    {-wait      bool     "" "return when the window closes (default: unless interactive or in wish)"}
} ::mess::plot::plot -program {topic Tools show {string cat}}

::mess::library define {report report file} "Writes a report as one self-contained HTML page." {
} ::mess::plot::report -files file
