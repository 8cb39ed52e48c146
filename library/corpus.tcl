# Reading a corpus, in any of the layouts of doc/guides/corpora.md. The result is a dict:
#   train, enroll, test   each a dict from utterance id to {source speaker ?recording?}; see sources.tcl
#   trials                from the name of each trial list to its key
#   groups                of models and the tests that meet them; needed where there is only an index, and so no key
#   tried                 a dict whose keys are the speakers that the trials involve, where known
#   files                 the lists that were read
#   remarks               entries of a result, on what was passed over; see remarks.tcl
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
        ::mess::remarks::collecting ledger {
            set files [::mess::library recording {set corpus [by_layout $folder $options]}]
        }
        dict replace $corpus files $files remarks [::mess::remarks::entries $ledger]
    }

    proc by_layout {folder options} {
        variable defaults
        set options [dict merge $defaults $options]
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
        foreach part {train enroll test} {
            require_kind $folder [dict get $corpus $part] [dict get $options -features]
        }
        return $corpus
    }

    # Only background utterances: all of a data directory or plain folder, or of its train/ if it has one.
    proc read_background {folder {options {}}} {
        variable defaults
        set options [dict merge $defaults $options]
        require_folder $folder
        if {[::mess::kaldi::is_data $folder]} {
            return [::mess::kaldi::utterances $folder $options]
        }
        if {[file isdirectory $folder/train]} {
            foreach name [if {![::mess::kaldi::is_data $folder/train]} {::mess::listing::folders $folder}] {
                if {$name ni {train enroll test}} {
                    ::mess::remarks::note passed_over $folder/$name "\"$folder/$name\", as the background is train/ alone"
                }
            }
            return [read_background $folder/train $options]
        }
        set folders [::mess::listing::speaker_folders $folder]
        set names [dict keys [lindex $folders 1]]
        if {[dict size $folders] == 1 && [llength $names] == 1 &&
                [llength [::mess::listing::folders [set inner [lindex $folders 0]/[lindex $names 0]]]] > 1} {
            ::mess::fail FORMAT "\"$folder\" has one sub-folder with audio, which would be its only speaker: if the speakers\
                are a level down, name \"$inner\""
        }
        ::mess::listing::utterances $folders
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
            # The corpus's own are not used, but no output may replace them either.
            ::mess::library reading [dict values [trial_lists $folder {-trials ""}]]
            return [dict create [::mess::results::list_name $file] $file]
        }
        set files [concat {*}[lmap name [::mess::listing::entries $folder] {list $name $folder/$name}]]
        if {[llength [::mess::nist::enrolment_tables $folder]]} {
            set files [::mess::nist::documents $folder]
        }
        lassign {} keys indexes
        dict for {name file} $files {
            if {[regexp -nocase {(~|\.bak|\.scores?)$} $name] || ![file isfile $file]} continue
            if {[::mess::nist::is_index $name]} {
                dict set indexes $name $file
            } elseif {[regexp -nocase {^(trials|veri_test|list_test|vox1_[oeh])|trial_?key|\.key$} $name]} {
                dict set keys $name $file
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
        dict set corpus test [::mess::kaldi::utterances $folder/test $options 0]
        set models [dict keys [by_speaker [dict get $corpus enroll]]]
        set tests [dict keys [dict get $corpus test]]
        if {![dict size $lists]} {
            ::mess::fail IO "the corpus \"$folder\" has no trial list: no file in it or in its test/ is named trials*,\
                and -trials names none"
        }
        dict set corpus trials [dict map {- file} $lists {det key $file -models $models -tests $tests}]
        dict set corpus groups [det groups [dict values [dict get $corpus trials]]]
        foreach group [dict get $corpus groups] {
            foreach speaker [list {*}[lindex $group 0] {*}[lmap id [lindex $group 1] {lindex [dict get $corpus test $id] 1}]] {
                dict set corpus tried $speaker {}
            }
        }
        return $corpus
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

    # The same, for a background that was named as such, so that whoever is taken from it is worth a remark.
    proc withheld {utterances speakers} {
        foreach speaker [lindex [::mess::runner::split_by $speakers [dict keys [by_speaker $utterances]]] 0] {
            ::mess::remarks::note withheld $speaker $speaker
        }
        without $utterances $speakers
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
