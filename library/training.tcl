# "mess train": from background speakers to a calibrated system in a folder. All of the system's code
# runs in the sandbox, so whatever cannot run there fails now.

namespace eval ::mess::training {
    proc train {corpus folder options} {
        ::mess::options::require $options boolean -replace
        require_room $folder [dict get $options -replace]
        ::mess::cluster::check $options
        set utterances [::mess::corpus::read_background $corpus $options]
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
                set run [prepare $system [dict merge $front [dict filter $options key -channel]] $utterances]
                dict set run recipe [list {*}$script ::mess::sandbox::confine]
                ::mess::cluster::with_run run $options {
                    ::mess::sources::tolerating unreadable {
                        lassign [conduct $run] background calibration heard
                    }
                    ::mess::store::save_system $folder \
                        [dict create script $script background $background weights [dict get $calibration weights]]
                }
            }
        }
        dict create speakers [llength [lsort -unique $heard]] files [llength $heard] \
            held_out [dict get $calibration speakers] {*}$unreadable \
            {*}[dict filter [::mess::results::measure [dict get $calibration trials]] key targets impostors eer]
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

    proc require_room {folder replace} {
        if {[file exists $folder] && ![file isdirectory $folder] || $folder eq ""} {
            ::mess::fail IO "cannot write a system to \"$folder\": a trained system is a folder"
        }
        if {[file exists $folder]} {
            ::mess::tables::require_writable $folder/system.mess
        } elseif {![file writable [file dirname $folder]/.]} {
            ::mess::fail IO "cannot write a system to \"$folder\": \"[file dirname $folder]\" must be a writable folder"
        }
        set count [llength [::mess::store::speaker_files $folder]]
        if {$count > 0 && !$replace} {
            ::mess::fail VALUE "\"$folder\" has enrolled speakers ($count), whose models would not fit a new\
                training: choose another -out, or give -replace and then enrol them again"
        }
    }

    # The state of a run that only trains.
    proc prepare {system front utterances} {
        set run [dict create system $system front $front train $utterances progress ::mess::progress::show \
            calibration [dict merge $::mess::calibration::defaults [::mess::system::calibration $system]]]
        ::mess::progress::show "checking the corpus"
        set sources [::mess::runner::sources $run train [dict keys $utterances]]
        foreach source $sources length [::mess::analysis::survey $sources $front] {
            dict set run lengths $source $length
        }
        return $run
    }

    proc show {result} {
        dict with result {}
        set text [format "trained on %d files of %d speakers\ncalibrated on %d target and %d impostor trials among %d\
            held-out speakers, with an EER of %.1f%%" $files $speakers $targets $impostors $held_out [expr {100 * $eer}]]
        join [list $text {*}[::mess::sources::unreadable_notes [list $result]]] \n
    }

    ::mess::options::define {train corpus -out system} "Trains and calibrates a system on background speakers." [list \
        {*}[::mess::experiment::system_options robust] \
        {-replace ?bool? 0 "train over a system that has speakers; they must then enrol again"} \
        {*}$::mess::cluster::options \
        {*}[lsearch -all -inline -regexp -index 0 \
            [concat $::mess::experiment::corpus_options $::mess::study::output_options] {^-(channel|commands|threads|memory)$}]] \
        ::mess::training::train
    ::mess::program::expose train ::mess::training::show
}
