# A trained system in use. A verifier is a dict of all that its system.mess holds, with its `folder`,
# the open `system` and its `front` end.
#
# A voiceprint is what decisions need of a voice: a dict of its `model`, a `sample` of its speech as
# `score` takes it, and the scores `within` that speech, which generic/det/scores/setting.h describes.
#
# A verifier, a recording, a test and a voiceprint are all of the narrow band. Each may have the key
# `wide`, with the entries that differ in the wide band.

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
        set recipe [::mess::recipe::from_saved $trained]
        set channel [dict filter $options key -channel]
        ::mess::sandbox::with system front $recipe {
            set verifier [dict replace $trained folder $folder system $system front [dict merge $front $channel {-voice 1}]]
            if {![dict exists $trained wide]} {
                uplevel 1 $body
            } else {
                ::mess::sandbox::with wide front [::mess::recipe::widened $recipe] {
                    dict set verifier wide [dict replace [dict get $trained wide] system $wide front [dict merge $front $channel]]
                    uplevel 1 $body
                }
            }
        }
    }

    # It as it is in that band, or nothing. A voice that was mostly heard in the narrow band has no other.
    proc in_band {band thing} {
        if {$band eq "narrow"} {
            return $thing
        } elseif {[dict exists $thing wide] &&
            (![dict exists $thing wide seconds] || 2 * [dict get $thing wide seconds] >= [dict get $thing seconds])} {
            dict merge [dict remove $thing wide] [dict get $thing wide]
        }
    }

    # Those of the things that there are in the wide band.
    proc widened {things} {
        lsearch -all -inline -not -exact [lmap thing $things {in_band wide $thing}] {}
    }

    # For each file a dict of the `file`, its `features`, its seconds of `sound` and its `seconds` of speech.
    # If it has none because its sounds are not a voice's, `noise` is true.
    proc listen {verifier files} {
        variable least_voice
        lassign [::mess::analysis::analyse_all $files [dict get $verifier front]] energies masks voices
        set features [[dict get $verifier system] features $energies $masks [list ::mess::sources::name_at [::mess::sources::from_files $files]]]
        lmap file $files x $features mask $masks voice $voices wide [listen_widely $verifier $files] {
            set sound [expr {[rows $x] > 0 ? [::mess::analysis::speech_seconds $mask] : 0.0}]
            set speech [expr {min($sound, [::mess::analysis::speech_seconds [mx mul $mask $voice]])}]
            set noise [expr {$sound > 0 && $speech <= $least_voice * $sound}]
            dict create file $file features $x sound $sound seconds [expr {$noise ? 0.0 : $speech}] noise $noise {*}$wide
        }
    }

    proc listen_widely {verifier files} {
        if {![dict exists $verifier wide]} return
        lassign [::mess::analysis::analyse_all $files [dict get $verifier wide front]] energies masks flags
        lmap x [[dict get $verifier wide system] features $energies $masks [list ::mess::sources::name_at [::mess::sources::from_files $files]]] flag $flags {
            if {[::mess::analysis::is_wide $flag] && [rows $x] > 0} {list wide [list features $x]}
        }
    }

    proc model {verifier features} {
        [dict get $verifier system] call enroll [dict get $verifier background] $features
    }

    proc embed {verifier utterances} {
        [dict get $verifier system] embed [dict get $verifier background] $utterances
    }

    # The tests are from `embed`.
    proc scores {verifier models tests} {
        [dict get $verifier system] scores_of_embedded [dict get $verifier background] $models $tests
    }

    # A speaker's speech is a dict of the `features` of each recording, and their `seconds` in all.
    proc speech {recordings {earlier {}}} {
        set speech [dict merge {features {} seconds 0} $earlier]
        dict lappend speech features {*}[::mess::dicts::each features $recordings]
        dict set speech seconds [tcl::mathop::+ [dict get $speech seconds] {*}[::mess::dicts::each seconds $recordings]]
        if {[llength [set wide [widened $recordings]]]} {
            dict set speech wide [speech $wide [dict get [dict merge {wide {}} $earlier] wide]]
        }
        return $speech
    }

    proc voiceprint {verifier speech} {
        set all [mx join {*}[dict get $speech features]]
        set print [dict create seconds [dict get $speech seconds] model [model $verifier [dict get $speech features]] \
            sample [sample $verifier $all] within [within $verifier $all {0 1 2 3}]]
        if {[dict exists $speech wide]} {
            dict set print wide [voiceprint [in_band wide $verifier] [dict get $speech wide]]
        }
        return $print
    }

    # An embedding is small whatever it is made of. Of plain features, a spread of rows will do.
    proc sample {verifier x} {
        variable sample_rows
        if {![[dict get $verifier system] embeds]} {
            set spread [mx linspace 0 [expr {[rows $x] - 1}] [expr {min([rows $x], $sample_rows)}]]
            set x [mx slice $x -rows [mx expr {round($spread)}]]
        }
        lindex [embed $verifier [list $x]] 0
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
            lassign [scores $verifier [lmap part $parts {model $verifier [list $part]}] [embed $verifier $parts]] large small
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
            set record [dict merge $record [dict remove [voiceprint $verifier [::mess::store::speech $home $record]] model]]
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
