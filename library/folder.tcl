# Splits speakers who come without a trial list into a corpus: a folder with a sub-folder of audio for
# each, or one Kaldi data directory. The rule is in doc/corpora.md.

namespace eval ::mess::folder {
    variable extensions {
        .wav .flac .sph .ogg .oga .opus .mp3 .mp2 .nist .wv1 .wv2 .wave .bwf .aif .aiff .aifc .au .snd .caf .w64
        .rf64 .voc .sf .ircam .paf .avr .svx .8svx .iff .pvf .sds .xi .wve
    }

    proc read {folder options} {
        if {[::mess::kaldi::is_data $folder]} {
            set utterances [::mess::kaldi::utterances $folder $options]
            set speakers [data_recordings $utterances]
        } else {
            set top [speakers_in $folder]
            set speakers [by_speaker $top]
            set utterances [located $top $speakers]
        }
        set other [dict get $options -background]
        set targets [choose_targets $folder $speakers [expr {$other ne ""}]]
        set corpus [dict create train {} enroll {} test {} sexes [::mess::corpus::read_sexes $folder]]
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
            dict set corpus train [::mess::corpus::without [::mess::corpus::read_background $other $options] $targets]
        }
        set tests [dict get $corpus test]
        dict set corpus trials all [det pair [dict keys $targets] [dict keys $tests] \
            [lmap test [dict values $tests] {lindex $test 1}]]
    }

    # VoxCeleb's archives put the speakers one level down.
    proc speakers_in {folder} {
        set folders [lmap entry [entries $folder] {
            if {![file isdirectory $folder/$entry]} continue
            set entry
        }]
        string cat $folder [expr {$folders eq "wav" ? "/wav" : ""}]
    }

    # Those of all speakers but the keys of `except`.
    proc utterances {folder {except {}}} {
        located $folder [by_speaker $folder $except]
    }

    # A dict from each speaker who has audio to their recordings.
    proc by_speaker {folder {except {}}} {
        set speakers {}
        foreach speaker [entries $folder] {
            if {![dict exists $except $speaker] && [llength [set recordings [recordings $folder $speaker]]]} {
                require_level $folder [lindex $recordings 0 0]
                dict set speakers $speaker $recordings
            }
        }
        return $speakers
    }

    # A level too high or too low, LibriSpeech's subsets or chapters would pass for speakers. Its
    # transcripts are named speaker-chapter.trans.txt, which tells where the speakers are.
    proc require_level {folder path} {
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

    proc located {folder speakers} {
        set utterances {}
        dict for {speaker recordings} $speakers {
            foreach id [concat {*}$recordings] {
                dict set utterances $id [list [list $folder/$id] $speaker]
            }
        }
        return $utterances
    }

    # The same dict for a data directory. Where speakers have several folders, those are the recordings.
    proc data_recordings {utterances} {
        set speakers [lsort -dictionary -stride 2 -index 0 [::mess::corpus::by_speaker $utterances]]
        set folders [dict map {- ids} $speakers {::mess::corpus::group $utterances $ids folder}]
        if {[llength [with_two $folders]] >= 2} {
            return $folders
        }
        dict map {- ids} $speakers {::mess::corpus::group $utterances $ids recording}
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

    # Each file or folder in a speaker's folder is a recording: a list of paths below the corpus.
    proc recordings {folder speaker} {
        lmap entry [entries $folder/$speaker] {
            set files [audio_files $folder $speaker/$entry]
            if {![llength $files]} continue
            set files
        }
    }

    proc is_audio {file} {
        variable extensions
        expr {[string tolower [file extension $file]] in $extensions}
    }

    proc audio_files {folder path} {
        set files {}
        if {[file isdirectory $folder/$path]} {
            foreach entry [entries $folder/$path] {
                lappend files {*}[audio_files $folder $path/$entry]
            }
        } elseif {[is_audio $folder/$path]} {
            lappend files $path
        }
        return $files
    }

    # Sorted, and without hidden names. Glob puts ./ before a name that starts with a tilde.
    proc entries {folder} {
        set names [glob -nocomplain -directory $folder -tails *]
        lsort -dictionary [lmap name $names {regsub {^\./} $name ""}]
    }
}
