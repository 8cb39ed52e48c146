# "mess train": from background speakers to a calibrated system in a folder. All of the system's code
# runs in the sandbox, so whatever cannot run there fails now.

namespace eval ::mess::training {
    proc train {corpus folder options} {
        require_room $folder [dict get $options -replace]
        ::mess::cluster::check $options
        ::mess::remarks::collecting listed {
            set utterances [::mess::corpus::read_background $corpus $options]
        }
        if {[::mess::sources::are_features [lindex $utterances 1]]} {
            ::mess::fail FORMAT "\"$corpus\" has only features, and a trained system needs audio: it must analyse\
                new recordings in the same way"
        }
        set speakers [dict keys [::mess::corpus::by_speaker $utterances]]
        if {[llength $speakers] < $::mess::calibration::fewest_speakers} {
            ::mess::fail EMPTY "\"$corpus\" has [::mess::folder::census $speakers], and training needs at least\
                $::mess::calibration::fewest_speakers: a sub-folder for each, or a Kaldi data directory"
        }
        set script [list [::mess::sandbox::layers [dict get $options -system]] [dict get $options -set]]
        ::mess::study::with_threads [dict get $options -threads] {
            ::mess::sandbox::with system front {*}$script {
                set run [prepare $system [dict merge $front [dict filter $options key -channel]] $utterances \
                    [string is true -strict [dict get $options -skip-unreadable]]]
                dict set run recipe [list {*}$script ::mess::sandbox::confine]
                ::mess::cluster::with_run run $options {
                    ::mess::remarks::collecting ledger {
                        lassign [conduct $run] background calibration heard
                    }
                    save $folder [dict create script $script background $background] $calibration [dict get $options -matched]
                }
            }
        }
        dict create speakers [llength [lsort -unique $heard]] files [llength $heard] \
            held_out [dict get $calibration speakers] {*}[::mess::remarks::entries [dict merge $listed $ledger]] \
            {*}[dict filter [::mess::results::measure [dict get $calibration trials] {} $::mess::costs::usual] key targets impostors eer]
    }

    proc conduct {run} {
        lassign [::mess::runner::stage train $run] background calibration sample heard
        if {[dict exists $calibration problem]} {
            ::mess::fail VALUE "cannot calibrate: [dict get $calibration problem].\
                More speakers, or more speech of each, may help"
        }
        if {[dict exists $run cluster]} {
            set background [::mess::cluster::work::load $background]
        } else {
            ::mess::portable::require [dict get $run recipe] $background $sample \
                [::mess::portable::probe [dict get $run system] $background $sample]
        }
        list $background $calibration $heard
    }

    proc save {folder trained calibration matched} {
        set impostors [lindex [det scores [dict get $calibration trials]] 1]
        set training [::mess::store::unique]
        ::mess::store::save_system $folder [dict replace $trained training $training weights [dict get $calibration weights] \
            strangers [list -mean [mx at [mx mean $impostors] 0 0] -deviation [mx at [mx std $impostors] 0 0]]]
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

    # The state of a run that only trains.
    proc prepare {system front utterances skips} {
        set run [dict create system $system front $front train $utterances skips $skips progress ::mess::progress::show \
            calibration [dict merge $::mess::calibration::defaults [::mess::system::calibration $system]]]
        ::mess::progress::show "checking the corpus"
        set sources [::mess::runner::sources $run train [dict keys $utterances]]
        foreach source $sources length [::mess::analysis::survey $sources $front $skips] {
            dict set run lengths $source $length
        }
        return $run
    }

    proc show {result} {
        dict with result {}
        set text [format "trained on %d files of %d speakers\ncalibrated on %d target and %d impostor trials among %d\
            held-out speakers, with an EER of %.1f%% within this corpus\nThat is not the error rate to expect in use,\
            which depends on the room, the microphone and the other voices\nthat the system knows from there: see\
            \"mess help cohort\", and doc/reference/decisions.md for measured rates." \
            $files $speakers $targets $impostors $held_out [expr {100 * $eer}]]
        join [list $text {*}[::mess::remarks::notes [list $result]]] \n
    }

    ::mess::options::define {train corpus -out system} "Trains and calibrates a system on background speakers." [list \
        {*}[::mess::experiment::system_options robust] \
        {-replace ?bool? 0 "train over a system that has speakers; they must then enrol again"} \
        [list -matched ?bool? 0 $::mess::verifier::matched_help] \
        {*}$::mess::cluster::options \
        {*}[lsearch -all -inline -regexp -index 0 \
            [concat $::mess::experiment::corpus_options $::mess::study::output_options] {^-(channel|commands|skip-unreadable|threads|memory)$}]] \
        ::mess::training::train -files {corpus system} -program {show ::mess::training::show one_pass 1}
}
