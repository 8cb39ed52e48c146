# NIST's evaluations: tables that enrol the models, and segments that may lie anywhere below the folder.

namespace eval ::mess::nist {
    # A dict from the name of each file that may be a list to its path, wherever NIST's releases keep them.
    proc documents {folder} {
        set documents {}
        foreach place {/docs /train /trials /keys/trial-keys /keys ""} {
            foreach name [::mess::listing::entries $folder$place] {
                dict set documents $name $folder$place/$name
            }
        }
        return $documents
    }

    proc enrolment_tables {folder} {
        dict values [dict filter [documents $folder] script {name -} {
            regexp -nocase {\.trn$|enrollment(_model_key)?\.tsv$} $name
        }]
    }

    proc is_index {file} {
        regexp -nocase {\.ndx$|(^|/)sre\d+[^/]*_trials\.tsv$} $file
    }

    # As the layouts of protocol.tcl.
    proc read {folder tables models tests} {
        set index {}
        foreach path [::mess::listing::audio_files $folder .] {
            dict lappend index [string tolower [file rootname [file tail $folder/$path]]] $folder/[string range $path 2 end]
        }
        set corpus [dict create enroll {} test {} sexes {} others list]
        dict set corpus tried [concat {*}[lmap model $models {list $model {}}]]
        foreach file $tables {
            foreach {place model sex segments} [enrolments $file] {
                if {![dict exists $corpus tried $model]} continue
                if {$sex ne ""} {
                    dict set corpus sexes $model $sex
                }
                foreach segment $segments {
                    if {![llength [set source [segment_source $index $segment]]]} {
                        ::mess::fail FORMAT "\"$file\" $place: there is no audio for the segment \"$segment\""
                    }
                    dict set corpus enroll [list $model $source] [::mess::utterances::new $source $model]
                }
            }
        }
        dict set corpus enroll [lsort -stride 2 -index 0 [dict get $corpus enroll]]
        dict for {name file} [documents $folder] {
            if {![regexp -nocase {modelkey\.csv$|segment_key\.tsv$} $name]} continue
            # The second column names the person.
            foreach row [::mess::library rows $file id] {
                dict set corpus tried [lindex $row 2] {}
            }
        }
        foreach test $tests {
            if {[llength [set source [segment_source $index $test]]]} {
                dict set corpus test $test [::mess::utterances::new $source {}]
            }
        }
        return $corpus
    }

    # For each enrolment its place in the file, its model, sex and segments. Up to SRE12 a row is "model sex
    # segment,segment...". From SRE16 on it is "model segment side", as in an index.
    proc enrolments {file} {
        set all {}
        if {![string match -nocase *.trn $file]} {
            foreach group [dict get [det index $file] groups] {
                foreach model [lindex $group 0] {
                    lappend all "model \"$model\"" $model "" [lindex $group 1]
                }
            }
            return $all
        }
        foreach row [::mess::library rows $file model] {
            set segments [lassign [regexp -all -inline {[^\s,]+} [join $row]] line model]
            set sex ""
            if {[regexp -nocase {^(m|f)(ale|emale)?$} [lindex $segments 0] -> sex]} {
                set segments [lrange $segments 1 end]
            }
            lappend all "line $line" $model [string tolower $sex] $segments
        }
        return $all
    }

    # A segment is a file's name, with or without folders and extension, and perhaps a side: :A or _b.
    proc segment_source {index segment} {
        set name [string tolower $segment]
        regexp {^(.*?)(?:[:_]([ab]))?$} $name -> whole side
        foreach {path channel} [list $name {} $whole [dict get {"" {} a {-channel 1} b {-channel 2}} $side]] {
            set stem [regsub {\.(sph|wav|flac)$} [lindex [split $path /] end] ""]
            if {![dict exists $index $stem]} continue
            set files [dict get $index $stem]
            if {[llength $files] > 1} {
                set files [lmap file $files {
                    if {[string first /$path [string tolower $file]] < 0} continue
                    set file
                }]
            }
            if {[llength $files] != 1} {
                ::mess::fail FORMAT "the segment \"$segment\" could be any of [join [dict get $index $stem] {, }]"
            }
            return [list -file [lindex $files 0] {*}$channel]
        }
    }
}
