# Corpora whose trial lists say what is enrolled and tested, as VoxCeleb's and NIST's do.

namespace eval ::mess::protocol {
    proc read {folder lists options} {
        set asked [trials $lists]
        lassign {} models tests
        foreach group [dict get $asked groups] {
            foreach model [lindex $group 0] {
                dict set models $model {}
            }
            lappend tests {*}[lindex $group 1]
        }
        set models [lsort [dict keys $models]]
        set training [lsearch -all -inline -nocase [::mess::folder::entries $folder] *.trn]
        if {[llength $training]} {
            set corpus [from_nist $folder $training $models $tests]
        } elseif {[::mess::kaldi::is_data $folder]} {
            set corpus [from_data $folder $models $tests $options]
        } else {
            set corpus [from_paths $folder $models $tests]
        }
        require_audio $corpus $lists $models $tests
        dict replace [dict merge [dict remove $corpus tried others] $asked] train [background $folder $corpus $options]
    }

    # The keys, and the groups of "det groups". An index has no answers, and so gives groups alone.
    proc trials {lists} {
        set indexes [lsearch -all -inline -nocase [dict values $lists] *.ndx]
        if {![llength $indexes]} {
            set keys [dict map {- file} $lists {det key $file}]
            return [dict create trials $keys groups [det groups [dict values $keys]]]
        }
        if {[llength $indexes] > 1} {
            ::mess::fail VALUE "there are several indexes and no key: choose one of [join [dict keys $lists] {, }] with -trials"
        }
        dict create trials {} groups [dict get [det index [lindex $indexes 0]] groups]
    }

    proc require_audio {corpus lists models tests} {
        set enrolled [::mess::corpus::by_speaker [dict get $corpus enroll]]
        set missing [concat [lindex [::mess::runner::split_by $enrolled $models] 1] \
            [lindex [::mess::runner::split_by [dict get $corpus test] $tests] 1]]
        if {[llength $missing] == 1 && [lsearch -nocase [dict values $lists] *.ndx] < 0} {
            # Read again, a key gives the line.
            dict for {- file} $lists {
                det key $file -models [dict keys $enrolled] -tests [dict keys [dict get $corpus test]]
            }
        }
        if {[llength $missing]} {
            ::mess::fail FORMAT "there is no audio for these models and tests of\
                \"[join [dict values $lists] {", "}]\":[::mess::sources::listing $missing]"
        }
    }

    # Each of the next three gives enroll, test and sexes; `tried`, whose keys are the speakers that
    # the trials involve; and `others`, a command that gives the corpus's own background.

    # Names are paths that start with a speaker's folder. A file may have been converted since.
    proc from_paths {folder models tests} {
        set base [base_of $folder [lrange $tests 0 19]]
        set corpus [dict create enroll {} test {} sexes {} tried {}]
        foreach part {enroll test} names [list $models $tests] {
            foreach name $names {
                set source [list [audio_named $base $name]]
                dict set corpus $part $name [list $source $name]
                dict set corpus tried [lindex [split [regsub {^(\./|wav/|aac/)+} $name ""] /] 0] {}
            }
        }
        dict set corpus others [list ::mess::folder::utterances [::mess::folder::speakers_in $base] [dict get $corpus tried]]
    }

    proc base_of {folder names} {
        foreach base [list $folder $folder/wav $folder/test $folder/test/wav] {
            foreach name $names {
                if {[file isfile [audio_named $base $name]]} {
                    return $base
                }
            }
        }
        ::mess::fail IO "the trials name recordings such as \"[lindex $names 0]\", which \"$folder\" does not have"
    }

    proc audio_named {base name} {
        set file $base/$name
        if {[file isfile $file]} {
            return $file
        }
        foreach stem [list [file rootname $file] $file] {
            foreach extension $::mess::folder::extensions {
                if {[file isfile $stem$extension]} {
                    return $stem$extension
                }
            }
        }
        return $file
    }

    # Tests are utterances of one data directory, and models are its utterances or its speakers.
    proc from_data {folder models tests options} {
        set all [::mess::kaldi::utterances $folder $options]
        set speakers [::mess::corpus::by_speaker $all]
        set corpus [dict create enroll {} test {} tried {} sexes [::mess::corpus::read_sexes $folder]]
        foreach id $tests {
            if {[dict exists $all $id]} {
                dict set corpus test $id [dict get $all $id]
                dict set corpus tried [lindex [dict get $all $id] 1] {}
            }
        }
        foreach model $models {
            set ids {}
            if {[dict exists $all $model]} {
                set ids [list $model]
            } elseif {[dict exists $speakers $model]} {
                set ids [lmap id [dict get $speakers $model] {
                    if {[dict exists $corpus test $id]} continue
                    set id
                }]
            }
            foreach id $ids {
                dict set corpus enroll [list $model $id] [lreplace [dict get $all $id] 1 1 $model]
                dict set corpus tried [lindex [dict get $all $id] 1] {}
            }
        }
        dict set corpus others [list lindex $all]
    }

    # Lines of "model sex segment,segment..." enrol. A segment may be anywhere below the folder.
    proc from_nist {folder training models tests} {
        set index {}
        foreach path [::mess::folder::audio_files $folder .] {
            dict lappend index [string tolower [file rootname [file tail $folder/$path]]] $folder/[string range $path 2 end]
        }
        set corpus [dict create enroll {} test {} sexes {} tried {} others list]
        set wanted [dict create {*}[concat {*}[lmap model $models {list $model {}}]]]
        foreach file [lmap name $training {string cat $folder/$name}] {
            foreach row [::mess::library rows $file model] {
                set segments [lassign [regexp -all -inline {[^\s,]+} [join $row]] line model]
                if {![dict exists $wanted $model]} continue
                if {[regexp -nocase {^(m|f)(ale|emale)?$} [lindex $segments 0] -> sex]} {
                    dict set corpus sexes $model [string tolower $sex]
                    set segments [lrange $segments 1 end]
                }
                foreach segment $segments {
                    if {![llength [set source [segment_source $index $segment]]]} {
                        ::mess::corpus::reject $file $line "there is no audio for the segment \"$segment\""
                    }
                    dict set corpus enroll [list $model $source] [list $source $model]
                }
            }
        }
        dict set corpus enroll [lsort -stride 2 -index 0 [dict get $corpus enroll]]
        foreach test $tests {
            if {[llength [set source [segment_source $index $test]]]} {
                dict set corpus test $test [list $source {}]
            }
        }
        return $corpus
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
            return [list [lindex $files 0] {*}$channel]
        }
    }

    # Never a speaker whom the trials involve: that would flatter the system.
    proc background {folder corpus options} {
        set other [dict get $options -background]
        foreach name {background dev} {
            if {$other eq "" && [file isdirectory $folder/$name]} {
                set other $folder/$name
            }
        }
        if {$other ne ""} {
            dict set corpus others [list ::mess::corpus::read_background $other $options]
        }
        set utterances [::mess::corpus::without [{*}[dict get $corpus others]] [dict get $corpus tried]]
        if {![dict size $utterances]} {
            ::mess::fail EMPTY "\"$folder\" has no background speakers, who must be others than those in its trials:\
                name a folder of them with -background"
        }
        return $utterances
    }
}
