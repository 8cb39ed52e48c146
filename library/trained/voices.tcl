# The recordings that are given as the voice of a speaker, or of someone in the cohort.

namespace eval ::mess::voices {
    # A list of lists of files: the file itself, or else each file and each sub-folder in the folder.
    proc recordings {path} {
        if {![file isdirectory $path]} {
            return [list [list $path]]
        }
        set recordings [::mess::listing::recordings $path .]
        if {![llength $recordings]} {
            ::mess::fail EMPTY "found no audio files in the folder \"$path\""
        }
        lmap files $recordings {lmap file $files {string cat $path [string range $file 1 end]}}
    }

    # As ::mess::verifier::listen, but each file must hold a voice. A word or two is hard to judge, so among
    # files that do hold one, such a file is only left out.
    proc speech_in {verifier files} {
        set heard [::mess::verifier::listen $verifier $files]
        set any_speech [expr {[tcl::mathop::+ {*}[::mess::dicts::each seconds $heard]] > 0}]
        set heard [lmap recording $heard {
            if {$any_speech && [dict get $recording noise] && [dict get $recording sound] < 2} {
                ::mess::progress::warn "\"[dict get $recording file]\" is left out: it is brief, and does not sound like a voice"
                continue
            }
            set recording
        }]
        set problems [lmap recording $heard {
            if {[dict get $recording seconds] > 0} continue
            string cat "found no speech in \"[dict get $recording file]\"" \
                [expr {[dict get $recording noise] ? ": the sound is not a voice, or other sounds drown it" : ""}]
        }]
        if {[llength $problems] > 1} {
            ::mess::fail EMPTY "[llength $problems] recordings cannot be used:[::mess::remarks::listing $problems]"
        } elseif {[llength $problems]} {
            ::mess::fail EMPTY [lindex $problems 0]
        }
        return $heard
    }

    # Those of the recordings that are not among the fingerprints, nor the same as an earlier one.
    proc unheard {recordings fingerprints} {
        lmap recording $recordings {
            set fingerprint [::mess::verifier::fingerprint [dict get $recording features]]
            if {$fingerprint in $fingerprints} {
                ::mess::progress::warn "\"[dict get $recording file]\" was given before, and counts once"
                continue
            }
            lappend fingerprints $fingerprint
            dict replace $recording fingerprint $fingerprint
        }
    }
}
