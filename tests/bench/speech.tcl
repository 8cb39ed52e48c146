# The speech that races run on, made from the corpus when it is first wanted.

namespace eval ::speech {
    variable made {}

    proc once {name script} {
        variable made
        if {![dict exists $made $name]} {
            dict set made $name [uplevel 1 $script]
        }
        dict get $made $name
    }

    # Kaldi reads only 16-bit PCM, so all sides get such a copy of the corpus, at 8 kHz. Returns its
    # folder, and its files, which folder/all.scp also lists.
    proc copy {} {
        once copy {
            set folder $::scratch/corpus
            set original [::mess::corpus::read $::corpus]
            set lists [glob -nocomplain -directory $::corpus trials*]
            foreach part {train enroll test} {
                lassign {} scp utt2spk
                dict for {id utterance} [dict get $original $part] {
                    dict with utterance {}
                    set file $folder/[expr {[llength $lists] ? "wav" : $speaker}]/[incr number].wav
                    file mkdir [file dirname $file]
                    form write [::mess::analysis::through [list $source] {} {{form resample 8000}} {-rate 8000}] $file -clip 1
                    lappend files $file
                    append scp "$id $file\n"
                    append utt2spk "$id $speaker\n"
                }
                append all $scp
                if {[llength $lists]} {
                    file mkdir $folder/$part
                    file copy {*}[glob -nocomplain -directory $::corpus/$part spk2gender utt2spk] $folder/$part
                    write_text $folder/$part/wav.scp $scp
                }
            }
            foreach list $lists {
                file copy $list $folder
            }
            write_text $folder/all.scp $all
            list $folder $files
        }
    }

    proc rows {matrices} {
        tcl::mathop::+ {*}[lmap size [mx size -each $matrices] {lindex $size 0}]
    }

    # Whitened cepstra and deltas of speech, in utterances of `length` frames. The corpus repeats if
    # it is too short.
    proc features {dims frames length} {
        set all [once [list features $dims] {
            set cepstra {}
            foreach file [lindex [copy] 1] {
                set audio [form read $file]
                set x [form meansub [expr {$dims == 38 ? [form fbank $audio] :
                    [form mfcc $audio -bands 32 -count [expr {$dims % 2 ? $dims : $dims / 2}]]}]]
                lappend cepstra [seg select [expr {$dims % 2 ? $x : [form append $x [form delta $x]]}] [seg detect $audio]]
                if {[incr count [rows [lrange $cepstra end end]]] > 500000} break
            }
            mx join {*}[lda apply [lda whiten $cepstra] $cepstra]
        }]
        set room [expr {[rows [list $all]] - $length}]
        for {set at 0} {$at < $frames} {incr at $length} {
            lappend utterances [mx slice $all -rows [expr {$at % $room}]:[expr {$at % $room + $length - 1}]]
        }
        return $utterances
    }

    proc model {dims mix} {
        once [list model $dims $mix] {gmm train [features $dims 60000 1000] -mix $mix}
    }

    # Writes utterances for Kaldi, and returns its name for them.
    proc archive {name utterances} {
        foreach x $utterances {
            dict set keyed [format u%06d [incr number]] $x
        }
        mx writeark $keyed $::scratch/$name.ark
        return ark:$::scratch/$name.ark
    }
}
