# "mess cohort": other people's voices from the setting in which a trained system is used.

namespace eval ::mess::cohort {
    # Each of them is scored in every decision.
    variable most_voices 20

    proc cohort {folder paths options} {
        set people [concat {*}[lmap path $paths {::mess::voices::recordings $path}]]
        ::mess::verifier::with verifier $folder $options {
            ::mess::store::changing $folder {
                set cohort [::mess::store::empty_cohort [dict get $verifier training]]
                if {![dict get $options -replace]} {
                    set cohort [::mess::store::cohort $folder [dict get $verifier training]]
                }
                dict set cohort voices [extended $verifier [dict get $cohort voices] $people]
                if {[dict get $options -matched] ne ""} {
                    dict set cohort matched [expr {bool([dict get $options -matched])}]
                }
                complete_speakers $verifier
                ::mess::store::put_cohort $folder $cohort
            }
        }
        dict create voices [llength [dict get $cohort voices]] matched [dict get $cohort matched]
    }

    # The voiceprints, and then one for each list of files.
    proc extended {verifier voices people} {
        variable most_voices
        set surplus [expr {[llength $people] - $most_voices}]
        foreach files [lrange $people end-[expr {$most_voices - 1}] end] {
            set heard [::mess::voices::unheard [::mess::voices::speech_in $verifier $files] \
                [concat {*}[::mess::dicts::each recordings $voices]]]
            if {![llength $heard]} continue
            if {[tcl::mathop::+ {*}[::mess::dicts::each seconds $heard]] < $::mess::verifier::least_seconds} {
                ::mess::fail EMPTY "a voice of the cohort needs a second of speech, but \"[lindex $files 0]\" has less"
            }
            lappend voices [dict replace [::mess::verifier::voiceprint $verifier [::mess::verifier::speech $heard]] \
                recordings [::mess::dicts::each fingerprint $heard]]
        }
        if {max($surplus, [llength $voices] - $most_voices) > 0} {
            ::mess::progress::warn "a cohort keeps only the last $most_voices voices that it was given"
        }
        lrange $voices end-[expr {$most_voices - 1}] end
    }

    # Saves the voiceprints of format 1's speakers, which until then every decision computes anew.
    proc complete_speakers {verifier} {
        foreach home [::mess::store::homes [dict get $verifier folder]] {
            ::mess::store::or_left_out "a speaker" {
                set record [::mess::store::record $home]
                if {[dict size $record] && ![dict exists $record sample]} {
                    ::mess::store::put_record $home [::mess::verifier::speaker $verifier $home]
                }
            }
        }
    }

    # Takes out the voices that were made from any recording of the speaker in that folder.
    proc forget {folder home} {
        if {![file exists [::mess::store::cohort_file $folder]] || ![file exists $home/speaker.mess]} return
        set cohort [::mess::store::or_left_out "the check that the cohort has none of the speaker's recordings" {
            set features [::mess::store::features $home [::mess::store::record $home]]
            mess load [::mess::store::cohort_file $folder]
        }]
        if {![dict size $cohort]} return
        set own [lmap x $features {::mess::verifier::fingerprint $x}]
        ::mess::store::put_cohort $folder [dict replace $cohort voices [lmap voice [dict get $cohort voices] {
            if {1 in [lmap recording [dict get $voice recordings] {expr {$recording in $own}}]} continue
            set voice
        }]]
    }

    proc show {result} {
        dict with result {}
        string cat "$voices voice[expr {$voices == 1 ? "" : "s"}] in the cohort" \
            [expr {$matched ? "; the background speakers are declared to be from the same setting, and serve instead" : ""}]
    }

    ::mess::options::define {cohort system ?file? ...} \
        "Adds files or folders of other people's voices, from where a system is used." [list \
        {-replace ?bool? 0 "forget the earlier voices, and -matched"} \
        [list -matched ?bool? "" $::mess::verifier::matched_help] \
        $::mess::verifier::channel_option $::mess::memory::option] ::mess::cohort::cohort \
        -files {system file} -program {topic "Trained systems" show ::mess::cohort::show}
}
