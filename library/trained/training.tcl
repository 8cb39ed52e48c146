# "mess train": from background speakers to a calibrated system in a folder. All of the system's code
# runs in the sandbox, so whatever cannot run there fails now.

namespace eval ::mess::training {
    variable replace_option {-replace ?bool? 0 "replace a system that has speakers; they must then enrol again"}

    proc train {corpus folder options} {
        require_room $folder [dict get $options -replace]
        ::mess::cluster::check $options
        ::mess::remarks::collecting listed {
            set utterances [::mess::background::read $corpus [dict replace $options -features ""]]
        }
        if {[::mess::sources::are_features [::mess::utterances::all_sources $utterances]]} {
            ::mess::fail FORMAT "\"$corpus\" has only features, and a trained system needs audio: it must analyse\
                new recordings in the same way"
        }
        set speakers [::mess::utterances::speakers $utterances]
        if {[llength $speakers] < $::mess::calibration::fewest_speakers} {
            ::mess::fail EMPTY "\"$corpus\" has [::mess::folder::census $speakers], and training needs at least\
                $::mess::calibration::fewest_speakers: a sub-folder for each, or a Kaldi data directory"
        }
        ::mess::bandwidth::require [dict get $options -bandwidth]
        ::mess::study::with_threads [dict get $options -threads] {
            ::mess::remarks::collecting ledger {set summary [train_forms $utterances $folder $options]}
        }
        dict merge $summary [::mess::remarks::entries [dict merge $listed $ledger]]
    }

    # A system that has a wide-band form is trained in the narrow one too, for the recordings that need it.
    proc train_forms {utterances folder options} {
        set recipe [::mess::recipe::new [dict get $options -system] [dict get $options -set]]
        ::mess::sandbox::with system front $recipe {
            lassign [train_form $system $front $utterances $options] trained summary
            set band narrow
            if {[$system can_widen]} {
                lassign [::mess::bandwidth::choose [dict get $options -bandwidth] \
                    [list background [list [::mess::utterances::all_sources $utterances] {}]] [dict get $options -channel]] band remarks
                set summary [dict merge $summary $remarks]
            }
            if {$band eq "wide"} {
                ::mess::sandbox::with wide front [::mess::recipe::widened $recipe] {
                    set narrow_eer [dict get $summary eer]
                    lassign [train_form $wide $front $utterances $options] widely summary
                    dict set summary narrow_eer $narrow_eer
                    dict set trained wide $widely
                }
            }
            $system require_effect [dict keys [dict get [dict merge {options {}} $::mess::remarks::ledger] options]]
            save $folder [dict merge [::mess::recipe::saved [$system recipe]] $trained] [dict get $options -matched]
        }
        return $summary
    }

    # Returns what the folder keeps of it, and what the user is told.
    proc train_form {system front utterances options} {
        set setup [prepare $system [dict merge $front [dict filter $options key -channel]] $utterances \
            [string is true -strict [dict get $options -skip-unreadable]]]
        ::mess::cluster::with_stages stages $setup $system ::mess::progress::show $options {} {
            set trained [conduct $stages]
        }
        dict with trained {}
        set impostors [lindex [det scores [dict get $calibration trials]] 1]
        list [dict create background $background weights [dict get $calibration weights] \
                strangers [list -mean [mx at [mx mean $impostors] 0 0] -deviation [mx at [mx std $impostors] 0 0]]] \
            [dict create speakers [llength [lsort -unique $heard]] files [llength $heard] held_out [dict get $calibration speakers] \
                {*}[dict filter [::mess::results::measure [dict get $calibration trials] {} $::mess::costs::usual] key targets impostors eer]]
    }

    proc conduct {stages} {
        set trained [$stages train]
        dict with trained {}
        if {[dict exists $calibration problem]} {
            ::mess::fail VALUE "cannot calibrate: [dict get $calibration problem].\
                More speakers, or more speech of each, may help"
        }
        # On a cluster the background is a file, and a task has made the round trip.
        if {![dict exists $trained sample]} {
            return [dict replace $trained background [::mess::cluster::work::load $background]]
        }
        set system [$stages system]
        ::mess::round_trip::require $system $background $sample [::mess::round_trip::probe $system $background $sample]
        return $trained
    }

    proc save {folder trained matched} {
        set training [::mess::files::unique]
        ::mess::store::save_system $folder [dict replace $trained training $training]
        # The voiceprints of an earlier training's cohort are of no more use.
        if {$matched || [file exists $folder/speakers]} {
            ::mess::store::changing $folder {
                ::mess::store::put_cohort $folder [dict replace [::mess::store::empty_cohort $training] matched [expr {bool($matched)}]]
            }
        }
    }

    proc require_room {folder replace} {
        if {[file exists $folder] && ![file isdirectory $folder]} {
            ::mess::fail IO "cannot write a system to \"$folder\": a trained system is a folder"
        }
        if {[file exists $folder]} {
            ::mess::outputs::require_writable $folder/system.mess
        } elseif {![file writable [file dirname $folder]/.]} {
            ::mess::fail IO "cannot write a system to \"$folder\": \"[file dirname $folder]\" must be a writable folder"
        }
        set voices [glob -nocomplain -directory $folder speakers/*/speaker.mess]
        catch {lappend voices {*}[dict get [mess load [::mess::store::cohort_file $folder]] voices]}
        if {!$replace && [llength $voices]} {
            ::mess::fail VALUE "\"$folder\" has enrolled speakers or a cohort, whose models would not fit a new\
                training: choose another -out, or give -replace and then enrol them again"
        }
    }

    # The setup of stages that only train.
    proc prepare {system front utterances skips} {
        set setup [dict create corpus [list train $utterances] front $front skips $skips \
            calibration [dict merge $::mess::calibration::defaults [::mess::calibration::of $system]]]
        ::mess::progress::show "checking the corpus"
        set sources [::mess::utterances::all_sources $utterances]
        foreach source $sources length [::mess::analysis::survey $sources $front $skips] {
            dict set setup lengths $source $length
        }
        return $setup
    }

    proc show {result} {
        dict with result {}
        set text [format "trained on %d files of %d speakers\ncalibrated on %d target and %d impostor trials among %d\
            held-out speakers, with an EER of %.1f%% within this corpus%s\nThat is not the error rate to expect in use,\
            which depends on the room, the microphone and the other voices\nthat the system knows from there: see\
            \"mess help cohort\", and doc/reference/decisions.md for measured rates." \
            $files $speakers $targets $impostors $held_out [expr {100 * $eer}] [if {[info exists narrow_eer]} {
                format "\nfor recordings with nothing above 4 kHz it has a narrow-band form, with %.1f%%" [expr {100 * $narrow_eer}]
            }]]
        join [list $text {*}[::mess::remarks::notes [list $result]]] \n
    }

    ::mess::options::define {train corpus -out system} "Trains and calibrates a system on background speakers." [list \
        {*}[::mess::experiment::system_options robust] \
        $replace_option \
        [list -matched ?bool? 0 $::mess::verifier::matched_help] \
        {*}$::mess::cluster::options \
        {*}[lsearch -all -inline -regexp -index 0 \
            [concat $::mess::experiment::corpus_options $::mess::study::output_options] {^-(bandwidth|channel|commands|skip-unreadable|threads|memory)$}]] \
        ::mess::training::train -files {corpus system} -program {topic "Trained systems" show ::mess::training::show one_pass 1}
}
