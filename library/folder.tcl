# Splits a plain folder, with a sub-folder of audio for each speaker, into a corpus. The rule is in
# doc/experiments.md.

namespace eval ::mess::folder {
    variable extensions {.wav .flac .ogg .oga .opus .mp3 .sph .nist .aif .aiff .aifc .au .snd .caf .w64 .rf64}

    proc read {folder} {
        set speakers {}
        foreach speaker [entries $folder] {
            if {[file isdirectory $folder/$speaker]} {
                set recordings [recordings $folder $speaker]
                if {[llength $recordings]} {
                    dict set speakers $speaker $recordings
                }
            }
        }
        set targets [choose_targets $folder $speakers]
        set corpus [dict create train {} enroll {} test {} sexes [::mess::corpus::read_sexes $folder]]
        dict for {speaker recordings} $speakers {
            set enrolled [expr {[llength $recordings] / 2}]
            foreach recording $recordings {
                set part train
                if {[dict exists $targets $speaker]} {
                    set part [expr {[incr enrolled -1] >= 0 ? "enroll" : "test"}]
                }
                foreach id $recording {
                    dict set corpus $part $id [list [list $folder/$id] $speaker]
                }
            }
        }
        set tests [dict get $corpus test]
        dict set corpus trials all [det pair [dict keys $targets] [dict keys $tests] \
            [lmap test [dict values $tests] {lindex $test 1}]]
    }

    # Up to half of the speakers, spread evenly over those who have two recordings or more.
    proc choose_targets {folder speakers} {
        set eligible [dict keys [dict filter $speakers script {- recordings} {
            expr {[llength $recordings] > 1}
        }]]
        set count [expr {min([llength $eligible], max(2, [dict size $speakers] / 2))}]
        if {$count < 2 || [dict size $speakers] < 3} {
            ::mess::fail EMPTY "\"$folder\" has [dict size $speakers] sub-folders with audio,\
                [llength $eligible] of them with two recordings or more. A corpus needs at least 3\
                speakers, 2 of them with two recordings, or else the Kaldi data directories train,\
                enroll and test"
        }
        for {set i 0} {$i < $count} {incr i} {
            dict set targets [lindex $eligible [expr {$i * [llength $eligible] / $count}]] {}
        }
        return $targets
    }

    # Each file or folder in a speaker's folder is a recording: a list of paths below the corpus.
    proc recordings {folder speaker} {
        lmap entry [entries $folder/$speaker] {
            set files [audio_files $folder $speaker/$entry]
            if {![llength $files]} continue
            set files
        }
    }

    proc audio_files {folder path} {
        variable extensions
        set files {}
        if {[file isdirectory $folder/$path]} {
            foreach entry [entries $folder/$path] {
                lappend files {*}[audio_files $folder $path/$entry]
            }
        } elseif {[string tolower [file extension $folder/$path]] in $extensions} {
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
