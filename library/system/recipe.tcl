# A recipe is all that it takes to open a system, in any process. It is a dict:
#   layers    run in turn: the baseline, the system's file, and perhaps more text
#   settings  values for its options
#   bases     the layers that `extends` brought in, in order
#   needs     the values that `needs` loaded, in order
#   is_wide   there if the system is to open in its wide-band form
# Where it lacks the bases or the needs, the system reads the files that it names.
#
# A layer is a dict of its `text`, its `file` if it has one, and a `label` for messages.

namespace eval ::mess::recipe {
    proc builtin {} {
        set files [glob -directory [file join $::mess::home systems] -tails *.tcl]
        lsort [lmap file $files {file rootname $file}]
    }

    # Of a built-in system, or of a file.
    proc new {name settings {script ""}} {
        ::mess::options::require [list -set $settings] dict -set
        set layers [list [layer baseline] [layer $name]]
        if {$script ne ""} {
            lappend layers [dict create text $script file "" label -script]
        }
        dict create layers $layers settings $settings
    }

    # A relative name starts from the folder of the file `beside`.
    proc layer {name {beside ""}} {
        if {$name in [builtin]} {
            set file [file join $::mess::home systems $name.tcl]
        } elseif {![file isfile [set file [locate $name $beside]]]} {
            ::mess::fail IO "unknown system \"$name\": must be [join [builtin] {, }] or a Tcl file"
        }
        ::mess::library reading [list $file]
        ::mess::inputs::note $file code
        # As "source" would read it.
        set text [lindex [split [::mess::files::read_text $file auto] \x1a] 0]
        dict create text [string trimleft $text \ufeff] file $file label "\"$file\""
    }

    proc locate {name beside} {
        set name [::mess::files::path $name]
        if {$beside eq ""} {return $name}
        file join [file dirname $beside] $name
    }

    # For a report: a dict from the name of each layer and base to its text, which is empty if it is built in.
    proc scripts {recipe} {
        set scripts {}
        foreach layer [list {*}[lreverse [dict get $recipe layers]] {*}[dict get [dict merge {bases {}} $recipe] bases]] {
            set file [dict get $layer file]
            if {[file dirname $file] eq [file join $::mess::home systems]} {
                dict set scripts [file rootname [file tail $file]] ""
            } else {
                dict set scripts [expr {$file eq "" ? [dict get $layer label] : $file}] [dict get $layer text]
            }
        }
        return $scripts
    }

    proc widened {recipe} {
        dict replace $recipe is_wide 1
    }

    # As a trained system keeps it: with no path, and with a script in which "mess save" cannot take a
    # word such as mx#1 for a handle.
    proc saved {recipe} {
        lassign [lmap key {layers bases} {
            concat {*}[lmap layer [dict get $recipe $key] {list "\"[file tail [dict get $layer file]]\"" [dict get $layer text]}]
        }] layers bases
        dict create script [string map {% %% # %+} [list $layers [dict get $recipe settings] $bases]] needs [dict get $recipe needs]
    }

    # Format 1 has neither bases nor needs.
    proc from_saved {trained} {
        lassign [string map {%% % %+ #} [dict get $trained script]] layers settings bases
        set recipe [dict map {- pairs} [list layers $layers bases $bases] {
            lmap {label text} $pairs {dict create text $text file "" label $label}
        }]
        dict replace $recipe settings $settings needs [dict get [dict merge {needs {}} $trained] needs]
    }
}
