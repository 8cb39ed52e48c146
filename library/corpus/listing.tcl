# The recordings below a folder, and the level at which it has its speakers.

namespace eval ::mess::listing {
    # Folders that corpora put above their speakers: VoxCeleb's, TIMIT's, and the parts of a split.
    variable levels {^(wav|aac|mp4|flac|audio|txt|dr[1-8]|vox[12]_(dev|test)_\w+|train|dev|eval|test|enroll?(ment)?|background)$}

    # Sorted, and without hidden names. Glob puts ./ before a name that starts with a tilde.
    proc entries {folder} {
        set names [glob -nocomplain -directory $folder -tails *]
        lsort -dictionary [lmap name $names {regsub {^\./} $name ""}]
    }

    # A sorted dict from the names of its sub-folders and recordings to whether they are folders.
    proc contents {folder} {
        lassign [::mess::library listing $folder] folders recordings copies
        foreach copy $copies {
            set remark "\"$folder/$copy\", a copy of a recording in another format"
            ::mess::remarks::note passed_over $folder/$copy $remark
            if {!$::mess::remarks::is_open} {
                ::mess::progress::warn "passed over: $remark"
            }
        }
        lsort -dictionary -stride 2 -index 0 [concat {*}[lmap name $folders {list $name 1}] {*}[lmap name $recordings {list $name 0}]]
    }

    proc folders {folder} {
        dict keys [dict filter [contents $folder] value 1]
    }

    # Each file or folder in folder/path is a recording: a list of files, by their paths from the folder.
    proc recordings {folder path} {
        lmap {name is_folder} [contents $folder/$path] {
            set files [if {$is_folder} {audio_files $folder $path/$name} else {list $path/$name}]
            if {![llength $files]} continue
            set files
        }
    }

    proc audio_files {folder path} {
        concat {*}[recordings $folder $path]
    }

    proc is_level {name} {
        variable levels
        regexp -nocase $levels $name
    }

    # A dict from each folder of speakers, this one or those below it, to what `by_speaker` gives for it.
    proc speaker_folders {folder} {
        set speakers [by_speaker $folder]
        set levels [lmap name [dict keys $speakers] {
            if {![is_level $name]} continue
            set name
        }]
        if {[llength $levels] && [llength $levels] == [dict size $speakers]} {
            return [concat {*}[lmap level $levels {speaker_folders $folder/$level}]]
        }
        foreach level $levels {
            set inner [folders $folder/$level]
            if {[llength $inner] > 2 || [llength $inner] && [is_level [lindex $inner 0]]} {
                ::mess::fail FORMAT "\"$folder/$level\" looks like a folder of speakers, but lies among speakers:\
                    move it, or rename it if it is one"
            }
        }
        dict for {- recordings} $speakers {
            require_librispeech_level $folder [lindex $recordings 0 0]
        }
        if {[dict size $speakers]} {list $folder $speakers}
    }

    # A dict from each sub-folder that has audio to its recordings.
    proc by_speaker {folder} {
        dict map {name is_folder} [contents $folder] {
            if {!$is_folder} {
                ::mess::remarks::note passed_over $folder/$name "\"$folder/$name\", which is in no speaker's folder"
                continue
            }
            if {![llength [set recordings [recordings $folder $name]]]} continue
            set recordings
        }
    }

    # A level too high or too low, LibriSpeech's subsets or chapters would pass for speakers. Its
    # transcripts are named speaker-chapter.trans.txt, which tells where the speakers are.
    proc require_librispeech_level {folder path} {
        set depth [llength [split $path /]]
        if {$depth == 3} return
        set chapter [file dirname [file normalize $folder]/$path]
        set speaker [file dirname $chapter]
        if {[file isfile $chapter/[file tail $speaker]-[file tail $chapter].trans.txt]} {
            ::mess::fail FORMAT "the sub-folders of \"$folder\" are LibriSpeech's\
                [expr {$depth > 3 ? "subsets" : "chapters"}], not speakers: name a folder of speakers, such as\
                \"[file dirname $speaker]\""
        }
    }

    # The utterances of such a dict of folders. An id is a path from its folder, unless there are several.
    proc utterances {folders} {
        set utterances {}
        dict for {folder speakers} $folders {
            dict for {speaker recordings} $speakers {
                foreach path [concat {*}$recordings] {
                    set id [expr {[dict size $folders] > 1 ? "$path in [string map {/ { }} $folder]" : $path}]
                    dict set utterances $id [::mess::utterances::new [list -file $folder/$path] $speaker]
                }
            }
        }
        return $utterances
    }
}
