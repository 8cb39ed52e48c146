# A trained system in use. A verifier is a dict of all that its system.mess holds, with its `folder`,
# the open `system` and its `front` end.
#
# A voiceprint is what decisions need of a voice: a dict of its `model`, a `sample` of its features,
# and the scores `within` them, which generic/det/scores/setting.h describes.

namespace eval ::mess::verifier {
    variable channel_option [lsearch -inline -index 0 $::mess::experiment::corpus_options -channel]
    variable matched_help "the background speakers were recorded in the setting of use, and serve as the cohort"
    variable least_seconds 1
    # Of what the detector takes for speech, a recording of a voice has more than this share amid one.
    variable least_voice 0.5
    variable sample_rows 1000
    # About a syllable, so that the parts of a recording share its noises but hardly its sounds of speech.
    variable turn_seconds 0.2

    # Runs the body with the variable set to the verifier.
    proc with {variable folder options body} {
        upvar 1 $variable verifier
        set trained [::mess::store::load_system $folder]
        ::mess::sandbox::with system front [::mess::recipe::from_saved $trained] {
            set verifier [dict replace $trained folder $folder system $system \
                front [dict merge $front [dict filter $options key -channel] {-voice 1}]]
            uplevel 1 $body
        }
    }

    # For each file a dict of the `file`, its `features`, its seconds of `sound` and its `seconds` of speech.
    # If it has none because its sounds are not a voice's, `noise` is true.
    proc listen {verifier files} {
        variable least_voice
        lassign [::mess::analysis::analyse_all $files [dict get $verifier front]] energies masks voices
        set features [[dict get $verifier system] features $energies $masks]
        lmap file $files x $features mask $masks voice $voices {
            set sound [expr {[rows $x] > 0 ? [::mess::analysis::speech_seconds $mask] : 0.0}]
            set speech [expr {min($sound, [::mess::analysis::speech_seconds [mx mul $mask $voice]])}]
            set noise [expr {$sound > 0 && $speech <= $least_voice * $sound}]
            dict create file $file features $x sound $sound seconds [expr {$noise ? 0.0 : $speech}] noise $noise
        }
    }

    proc model {verifier features} {
        [dict get $verifier system] call enroll [dict get $verifier background] $features
    }

    proc scores {verifier models tests} {
        [dict get $verifier system] scores [dict get $verifier background] $models $tests
    }

    proc voiceprint {verifier features} {
        variable sample_rows
        set all [mx join {*}$features]
        set spread [mx linspace 0 [expr {[rows $all] - 1}] [expr {min([rows $all], $sample_rows)}]]
        dict create model [model $verifier $features] sample [mx slice $all -rows [mx expr {round($spread)}]] \
            within [within $verifier $all {0 1 2 3}]
    }

    # The rows are dealt to four quarters in turns. Each of these quarters is the small part once, and the
    # scores are averaged. Fewer than four rows cannot be cut, and then are both parts.
    proc within {verifier x quarters} {
        variable turn_seconds
        set turn [expr {max(1, min(round($turn_seconds * [dict get [mess info $x] rate]), [rows $x] / 8))}]
        set dealt [mx expr {floor([mx range 0 [rows $x]] / $turn) % 4}]
        set each [lmap quarter $quarters {
            set parts [lmap side {0 1} {
                mx slice $x -rows [mx find [mx expr {($dealt == $quarter) == $side || rows($x) < 4}]]
            }]
            lassign [scores $verifier [lmap part $parts {model $verifier [list $part]}] $parts] large small
            list [lindex $large 0] [lindex $small 0] [lindex $large 1]
        }]
        lindex [mx get [mx mean [mx new $each]]] 0
    }

    # The record of the speaker in that folder, ready for decisions; nothing if there is none.
    proc speaker {verifier home} {
        set record [::mess::store::record $home]
        if {![dict size $record]} return
        if {[dict get $record training] ne [dict get $verifier training]} {
            ::mess::fail VALUE "\"[::mess::store::name $record]\" was enrolled under another training of this system:\
                enrol them again with -replace, or remove them"
        }
        if {![dict exists $record sample]} {
            # Format 1 has only the model of a voiceprint.
            set record [dict merge [voiceprint $verifier [::mess::store::features $home $record]] $record]
        }
        return $record
    }

    # Text that is the same for the same recording, whatever its file's name or format.
    proc fingerprint {features} {
        set some [mx slice $features -rows ::[expr {1 + [rows $features] / 32}]]
        ::mess::files::text_checksum [list [rows $features] [mx get $some]]
    }

    proc rows {x} {
        lindex [mx size $x] 0
    }
}
