# Splits speakers who come without a trial list into a corpus: a folder with a sub-folder of audio for
# each, or one Kaldi data directory. The rule is in doc/guides/corpora.md.

namespace eval ::mess::folder {
    proc read {folder options} {
        if {[::mess::kaldi::is_data $folder]} {
            set utterances [::mess::kaldi::utterances $folder $options]
            set speakers [data_recordings $utterances]
        } else {
            lassign [speakers_and_utterances $folder] speakers utterances
        }
        set other [dict get $options -background]
        set targets [choose_targets $folder $speakers [expr {$other ne ""}]]
        set corpus [dict create train {} enroll {} test {} tried $targets sexes [::mess::kaldi::read_sexes $folder]]
        dict for {speaker recordings} $speakers {
            set enrolled [expr {[llength $recordings] / 2}]
            foreach recording $recordings {
                set part train
                if {[dict exists $targets $speaker]} {
                    set part [expr {[incr enrolled -1] >= 0 ? "enroll" : "test"}]
                }
                foreach id $recording {
                    dict set corpus $part $id [dict get $utterances $id]
                }
            }
        }
        if {$other ne ""} {
            dict set corpus train [::mess::background::withheld $other $options $targets]
        }
        set tests [dict get $corpus test]
        dict set corpus trials all [det pair [dict keys $targets] [dict keys $tests] \
            [::mess::dicts::each speaker [dict values $tests]]]
    }

    # A dict from each speaker to their recordings, and the utterances in those.
    proc speakers_and_utterances {folder} {
        set folders [::mess::listing::speaker_folders $folder]
        if {[dict size $folders] > 1} {
            ::mess::fail FORMAT "\"$folder\" has its speakers a level down, in several folders: name one of them, or give a\
                trial list:[::mess::remarks::listing [dict keys $folders]]"
        }
        list [lindex $folders 1] [::mess::listing::utterances $folders]
    }

    # A data directory's recordings by speaker. Where speakers have several folders, those are the recordings.
    proc data_recordings {utterances} {
        set speakers [lsort -dictionary -stride 2 -index 0 [::mess::utterances::by_speaker $utterances]]
        set folders [dict map {- ids} $speakers {::mess::utterances::group $utterances $ids folder}]
        if {[llength [with_two $folders]] >= 2} {
            return $folders
        }
        dict map {- ids} $speakers {::mess::utterances::group $utterances $ids recording}
    }

    proc with_two {speakers} {
        dict keys [dict filter $speakers script {- recordings} {expr {[llength $recordings] > 1}}]
    }

    # Up to half of the speakers, spread evenly over those who have two recordings or more. With a
    # background from elsewhere, all of those.
    proc choose_targets {folder speakers has_background} {
        set eligible [with_two $speakers]
        set count [expr {min([llength $eligible], max(2, [dict size $speakers] / ($has_background ? 1 : 2)))}]
        if {$count < 2 || [dict size $speakers] + $has_background < 3} {
            ::mess::fail EMPTY "\"$folder\" has [census [dict keys $speakers]]. A corpus needs at least 3 speakers,\
                each in a sub-folder and 2 of them with two recordings, where this has [llength $eligible]; or else\
                the Kaldi data directories train, enroll and test"
        }
        for {set i 0} {$i < $count} {incr i} {
            dict set targets [lindex $eligible [expr {$i * [llength $eligible] / $count}]] {}
        }
        return $targets
    }

    # For a message. The names show what was taken for a speaker.
    proc census {speakers} {
        set count [llength $speakers]
        if {$count == 0} {
            return "audio of 0 speakers (no sub-folder with audio, and no wav.scp)"
        }
        set names [join [lrange $speakers 0 2] {", "}]
        return "audio of $count speaker[expr {$count > 1 ? "s" : ""}] (\"$names\"[expr {$count > 3 ? ", ..." : ""}])"
    }
}
