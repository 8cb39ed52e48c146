# The files that a system really reads, through the packages or through Tcl's source, open, load, exec and glob.
#
# A record is a dict from each such file to a list of its content's checksum and its kind: code, data, or
# glob, whose words then stand for the file.

namespace eval ::mess::inputs {
    variable record {} is_recording 0 is_watching 0

    # Runs the body, during which the variable `record` grows.
    proc recording {body} {
        variable record
        variable is_recording
        set outer [list $is_recording $record]
        lassign {1 {}} is_recording record
        try {
            uplevel 1 $body
        } finally {
            lassign $outer is_recording record
        }
    }

    # Runs a body that calls a system's code. Its reads are followed only if they matter.
    proc watching {body} {
        variable is_recording
        variable is_watching
        if {!($is_recording || $::mess::outputs::are_at_risk) || $is_watching} {
            return [uplevel 1 $body]
        }
        set is_watching 1
        foreach command {source open load exec glob} {
            trace add execution ::$command enter [list ::mess::inputs::heard $command]
        }
        try {
            foreach file [::mess::library recording {set result [uplevel 1 $body]}] {
                note $file data
            }
            return $result
        } finally {
            foreach command {source open load exec glob} {
                trace remove execution ::$command enter [list ::mess::inputs::heard $command]
            }
            set is_watching 0
        }
    }

    proc heard {command call -} {
        set words [lrange $call 1 end]
        switch $command {
            glob   {return [note $words glob]}
            source {set files [lrange $words end end]}
            load   {set files [lsearch -all -inline -not $words -*]}
            exec   {set files [files_in_pipeline $words]}
            open   {
                lassign [list {*}$words r] name access
                if {[string match |* $name]} {
                    set files [files_in_pipeline [string range $name 1 end]]
                } else {
                    set files [lrepeat [regexp {^r|RDONLY|RDWR} $access] $name]
                }
            }
        }
        foreach file $files {
            ::mess::library reading [list $file]
            note $file [expr {$command eq "source" ? "code" : "data"}]
        }
    }

    # What a program reads cannot be seen, so its words stand for that, but for where its output goes.
    proc files_in_pipeline {words} {
        lmap word $words before [list "" {*}[lrange $words 0 end-1]] {
            set word [::mess::files::path [string trimleft $word <]]
            if {[regexp {^2?>>?&?$} $before] || ![file isfile $word]} continue
            set word
        }
    }

    proc note {file kind} {
        variable record
        variable is_recording
        if {$is_recording && ($kind eq "code" || ![dict exists $record $file])} {
            adopt [list $file [list [content $file $kind] $kind]]
        }
    }

    # Adds to the record. Results from before and after an edit must not end up in one table.
    proc adopt {more} {
        variable record
        dict for {file state} $more {
            if {![dict exists $record $file]} {
                dict set record $file $state
            } elseif {[lindex $state 1] eq "code" && [lindex $state 0] ne [lindex [dict get $record $file] 0]} {
                ::mess::fail VALUE "\"$file\" was changed in the middle of the work, whose results would mix\
                    the old version and the new: run it again"
            }
        }
    }

    proc content {file kind} {
        if {$kind eq "glob"} {
            return [try {lsort [glob {*}$file]} on error {} {}]
        }
        try {::mess::library content $file} trap {MESS IO} {} {}
    }

    proc is_current {record} {
        dict for {file state} $record {
            if {[content $file [lindex $state 1]] ne [lindex $state 0]} {
                return 0
            }
        }
        return 1
    }
}
