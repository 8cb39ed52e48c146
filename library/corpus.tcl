# Reading a corpus, in any of the layouts of doc/corpora.md. The result is a dict:
#   train, enroll, test   each a dict from utterance id to {source speaker ?recording?}; see sources.tcl
#   trials                from the name of each trial list to its key
#   groups                of models and the tests that meet them; needed where there is only an index, and so no key
#   list_files            the files of those lists
#   sexes                 from speaker to m or f, where known

namespace eval ::mess::corpus {
    variable options {
        {-trials     file   "" "a trial list to use in place of the corpus's own"}
        {-background folder "" "background speakers to use in place of the corpus's own"}
        {-features   ?bool? "" "use feats.scp, even where there is a wav.scp"}
        {-commands   ?bool? "" "run the shell commands in wav.scp"}
    }
    variable defaults {-trials "" -background "" -features "" -commands ""}

    proc read {folder {options {}}} {
        variable defaults
        set options [dict merge $defaults $options]
        ::mess::options::require $options boolean {} {-features -commands}
        require_folder $folder
        set other [dict get $options -background]
        set parts [list $folder $folder/enroll $folder/test [if {$other ne ""} {set other} else {string cat $folder/train}]]
        dict set options -features [::mess::kaldi::uses_features $parts $options]
        set lists [trial_lists $folder $options]
        if {[::mess::kaldi::is_data $folder/enroll] || [::mess::kaldi::is_data $folder/test]} {
            if {![dict size $lists]} {
                set lists [trial_lists $folder/test $options]  ;# where Kaldi's recipes keep them
            }
            set corpus [read_kaldi $folder $lists $options]
        } elseif {[dict size $lists]} {
            set corpus [::mess::protocol::read $folder $lists $options]
        } else {
            set corpus [::mess::folder::read $folder $options]
        }
        dict set corpus list_files [dict values $lists]
        foreach part {train enroll test} {
            require_kind $folder [dict get $corpus $part] [dict get $options -features]
        }
        return $corpus
    }

    # Only background utterances: all of a data directory or plain folder, or of its train/ if it has one.
    proc read_background {folder {options {}}} {
        variable defaults
        set options [dict merge $defaults $options]
        ::mess::options::require $options boolean {} {-features -commands}
        require_folder $folder
        if {[::mess::kaldi::is_data $folder]} {
            return [::mess::kaldi::utterances $folder $options]
        }
        if {[file isdirectory $folder/train]} {
            return [read_background $folder/train $options]
        }
        ::mess::folder::utterances [::mess::folder::speakers_in $folder]
    }

    proc require_folder {folder} {
        if {[file isfile $folder]} {
            ::mess::fail IO "cannot read the corpus \"$folder\": it is a file, and a corpus is a folder"
        }
        if {![file isdirectory $folder]} {
            ::mess::fail IO "cannot read the corpus \"$folder\": no such folder"
        }
    }

    proc require_kind {folder utterances wants_features} {
        dict for {- utterance} $utterances {
            if {$wants_features && ![::mess::sources::are_features $utterance]} {
                ::mess::fail FORMAT "every part of \"$folder\" needs a feats.scp, if features are to be used in any"
            }
            break
        }
    }

    proc reject {file line message} {
        ::mess::fail FORMAT "\"$file\" line $line: $message"
    }

    # A dict from the name of each trial list to its file. NIST's indexes count only where there is no key.
    proc trial_lists {folder options} {
        if {[set file [dict get $options -trials]] ne ""} {
            return [dict create [regsub {^\./} [file tail $file] ""] $file]
        }
        lassign {} keys indexes
        foreach name [::mess::folder::entries $folder] {
            if {[regexp -nocase {^(trials|veri_test|list_test|vox1_[oeh])|trial_?key|\.(key|ndx)$} $name] &&
                    ![regexp -nocase {(~|\.bak)$} $name] && [file isfile $folder/$name]} {
                dict set [expr {[string match -nocase *.ndx $name] ? "indexes" : "keys"}] $name $folder/$name
            }
        }
        expr {[dict size $keys] ? $keys : $indexes}
    }

    proc read_kaldi {folder lists options} {
        set corpus [dict create trials {} sexes [read_sexes $folder/enroll]]
        if {[dict get $options -background] ne ""} {
            dict set corpus train [read_background [dict get $options -background] $options]
        } else {
            dict set corpus train [read_background $folder/train $options]
        }
        dict set corpus enroll [::mess::kaldi::utterances $folder/enroll $options]
        # A test's speaker is for the trial lists to know.
        dict set corpus test [::mess::kaldi::utterances $folder/test $options 0]
        set models [dict keys [by_speaker [dict get $corpus enroll]]]
        set tests [dict keys [dict get $corpus test]]
        if {![dict size $lists]} {
            ::mess::fail IO "the corpus \"$folder\" has no trial list: no file in it or in its test/ is named trials*,\
                and -trials names none"
        }
        dict set corpus trials [dict map {- file} $lists {det key $file -models $models -tests $tests}]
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

    # The utterances of other speakers than the keys of the dict.
    proc without {utterances speakers} {
        dict filter $utterances script {- utterance} {expr {![dict exists $speakers [lindex $utterance 1]]}}
    }

    # The ids, in lists that share a `folder` or a `recording`.
    proc group {utterances ids by} {
        set groups {}
        foreach id $ids {
            set utterance [dict get $utterances $id]
            if {$by eq "folder"} {
                dict lappend groups [::mess::sources::folder_of [lindex $utterance 0]] $id
            } else {
                dict lappend groups [lindex [lappend utterance $id] 2] $id
            }
        }
        dict values $groups
    }
}
