# Reading a corpus. The result is a dict:
#   train, enroll, test   each a dict from utterance id to {source speaker}; see sources.tcl
#   trials                from the name of each trial list to its key
#   sexes                 from speaker to m or f, where known

namespace eval ::mess::corpus {
    proc read {folder} {
        require_folder $folder
        foreach part {train enroll test} {
            if {[file exists [file join $folder $part wav.scp]]} {
                return [read_kaldi $folder]
            }
        }
        ::mess::folder::read $folder
    }

    # Only background utterances: all of a data directory or plain folder, or of its train/ if it has one.
    proc read_background {folder} {
        require_folder $folder
        if {[file exists $folder/wav.scp]} {
            return [read_data_directory [file dirname $folder] [file tail $folder] 1]
        }
        if {[file isdirectory $folder/train]} {
            return [read_background $folder/train]
        }
        set utterances {}
        foreach speaker [::mess::folder::entries $folder] {
            foreach id [concat {*}[::mess::folder::recordings $folder $speaker]] {
                dict set utterances $id [list [list $folder/$id] $speaker]
            }
        }
        return $utterances
    }

    proc require_folder {folder} {
        if {![file isdirectory $folder]} {
            ::mess::fail IO "cannot read the corpus \"$folder\": no such folder"
        }
    }

    proc read_kaldi {folder} {
        set corpus [dict create trials {} sexes [read_sexes [file join $folder enroll]]]
        foreach part {train enroll test} {
            # A test's speaker is for the trial lists to know.
            dict set corpus $part [read_data_directory $folder $part [expr {$part ne "test"}]]
        }
        set models [dict keys [by_speaker [dict get $corpus enroll]]]
        set tests [dict keys [dict get $corpus test]]
        foreach name [lsort -dictionary [glob -nocomplain -directory $folder -types f -tails trials*]] {
            if {[string match *~ $name]} continue
            dict set corpus trials $name [det key [file join $folder $name] -models $models -tests $tests]
        }
        if {![dict size [dict get $corpus trials]]} {
            ::mess::fail IO "the corpus \"$folder\" has no trial list: no file is named trials*"
        }
        return $corpus
    }

    # Sorted by id, so that the order of the lines changes no result.
    proc read_data_directory {folder part has_speakers} {
        set directory [file join $folder $part]
        set scp [file join $directory wav.scp]
        set utt2spk [file join $directory utt2spk]
        if {[file exists [file join $directory segments]]} {
            ::mess::fail FORMAT "\"[file join $directory segments]\" is not supported:\
                give each utterance a file of its own"
        }
        set files [::mess::library pairs $scp "utterance file"]
        if {![dict size $files]} {
            ::mess::fail EMPTY "\"$scp\" is empty: it lists no audio"
        }
        if {!$has_speakers} {
            set speakers [dict map {id file} $files {}]
        } else {
            set speakers [::mess::library pairs $utt2spk "utterance speaker"]
        }
        foreach id [dict keys [dict remove $speakers {*}[dict keys $files]]] {
            ::mess::fail FORMAT "\"$scp\" has no file for the utterance \"$id\""
        }
        set utterances {}
        foreach {id file} [lsort -stride 2 -index 0 $files] {
            if {[string index $file end] eq "|"} {
                ::mess::fail FORMAT "\"$scp\" gives a command for \"$id\", and commands are not run:\
                    give the path of an audio file"
            }
            if {![dict exists $speakers $id]} {
                ::mess::fail FORMAT "\"$utt2spk\" has no speaker for the utterance \"$id\""
            }
            set file [locate [::mess::options::path $file] [list $folder $directory]]
            dict set utterances $id [list [list $file] [dict get $speakers $id]]
        }
        return $utterances
    }

    # A relative path starts from the working folder, as in Kaldi, or else from one of these.
    proc locate {file bases} {
        if {[file pathtype $file] ne "relative" || [file exists $file]} {
            return $file
        }
        foreach base $bases {
            if {[file exists [file join $base $file]]} {
                return [file join $base $file]
            }
        }
        return $file
    }

    proc read_sexes {directory} {
        set file [file join $directory spk2gender]
        if {![file exists $file]} return
        dict map {speaker sex} [::mess::library pairs $file "speaker sex"] {
            if {[string tolower $sex] ni {m f male female}} {
                ::mess::fail FORMAT "\"$file\": expected m or f for \"$speaker\" but got \"$sex\""
            }
            string tolower [string index $sex 0]
        }
    }

    # A dict from each speaker to the ids of their utterances.
    proc by_speaker {utterances} {
        set speakers {}
        dict for {id utterance} $utterances {
            dict lappend speakers [lindex $utterance 1] $id
        }
        return $speakers
    }
}
