# The recordings of "mess ldafilters": each is a dict of its speaker, its energies and their classes.

namespace eval ::mess::ldafilters {
    proc speaker_of {id} {
        lindex [split $id /] 0
    }

    proc field {recordings key} {
        lmap recording $recordings {dict get $recording $key}
    }

    proc analyse {corpus id options} {
        set audio [form read $corpus/$id -rate 8000 {*}[given $options -channel]]
        list $audio [form fbank $audio {*}[dict get $options -bands]]
    }

    # Those of the named options that have a value.
    proc given {options args} {
        dict filter [dict filter $options key {*}$args] script {- value} {expr {$value ne ""}}
    }

    proc framing {options} {
        dict filter [dict get $options -bands] key -style -window -shift
    }

    # Both return the names of the classes, and the recordings.
    proc by_speakers {corpus files options} {
        set names [lsort -unique [lmap id $files {speaker_of $id}]]
        if {[llength $names] < 2} {
            ::mess::fail EMPTY "without -labels, \"$corpus\" needs a sub-folder of audio for each of two speakers or more"
        }
        set frames [form framing -rate 8000 {*}[framing $options]]
        list $names [lmap id $files {
            ::mess::progress::show analysing [incr done] [llength $files]
            lassign [analyse $corpus $id $options] audio energies
            set class [lsearch -exact -sorted $names [speaker_of $id]]
            dict create speaker [speaker_of $id] energies $energies \
                classes [mx expr {[seg detect $audio {*}$frames] ? $class : NaN}]
        }]
    }

    proc by_labels {corpus files options} {
        set tracks [match $files [read_labels $options]]
        set names [class_names $tracks $options]
        set frames [form framing -rate 8000 {*}[framing $options]]
        list $names [lmap {id track} $tracks {
            ::mess::progress::show analysing [incr done] [dict size $tracks]
            set energies [lindex [analyse $corpus $id $options] 1]
            dict create speaker [speaker_of $id] energies $energies \
                classes [seg classes {*}$track $names $energies -centre [expr {[dict get $frames -window] / 2}]]
        }]
    }

    # A dict from recordings to tracks. In a folder, a recording's name includes its sub-folder.
    proc read_labels {options {below ""}} {
        set path [dict get $options -labels]$below
        if {![file isdirectory $path]} {
            set sides [dict filter [given $options -channel] script {- side} {expr {$side ne "mix"}}]
            return [seg labels $path {*}[given $options -tier] {*}$sides]
        }
        set tracks {}
        foreach entry [::mess::listing::entries $path] {
            set inner [file isdirectory $path/$entry]
            if {!$inner && [string tolower [file extension $path/$entry]] ni {.ctm .lab .rec .mlf .textgrid}} continue
            dict for {name track} [read_labels $options $below/$entry] {
                set name [expr {$inner ? "$entry/" : ""}]$name
                if {[dict exists $tracks $name]} {
                    ::mess::fail VALUE "two files in \"$path\" have labels for \"$name\""
                }
                dict set tracks $name $track
            }
        }
        return $tracks
    }

    # A dict from audio files to their tracks, by the whole path if that has one, or else the name.
    proc match {files tracks} {
        lassign {} matched used
        foreach id $files {
            foreach name [list [file rootname $id] [file rootname [lindex [split $id /] end]]] {
                if {![dict exists $tracks $name]} continue
                if {[dict exists $used $name]} {
                    ::mess::fail VALUE "the labels of \"$name\" fit both \"[dict get $used $name]\" and \"$id\""
                }
                dict set used $name $id
                dict set matched $id [dict get $tracks $name]
                break
            }
            if {![dict exists $matched $id]} {
                ::mess::remarks::note passed_over $id "\"$id\", which has no labels"
            }
        }
        if {![dict size $matched]} {
            ::mess::fail EMPTY "no audio file has labels: the first file is \"[lindex $files 0]\",\
                and the first labels are for \"[lindex $tracks 0]\""
        }
        return $matched
    }

    # The labels that are not skipped, commonest first.
    proc class_names {tracks options} {
        set counts {}
        foreach track [dict values $tracks] {
            foreach label [lindex $track 1] {dict incr counts $label}
        }
        set counts [lsort -stride 2 [dict remove $counts {*}[dict get $options -skip]]]
        set names [dict keys [lsort -stride 2 -index 1 -integer -decreasing $counts]]
        if {[dict get $options -commonest] eq ""} {set names} else {lrange $names 0 [dict get $options -commonest]-1}
    }
}
