# "mess train": from background speakers to a calibrated system in a folder. All of the system's code
# runs in the sandbox, so whatever cannot run there fails now.

namespace eval ::mess::training {
    proc train {corpus folder options} {
        ::mess::options::require $options boolean -replace
        require_room $folder [dict get $options -replace]
        set utterances [::mess::corpus::read_background $corpus]
        set count [dict size [::mess::corpus::by_speaker $utterances]]
        if {$count < $::mess::calibration::fewest_speakers} {
            ::mess::fail EMPTY "\"$corpus\" has audio of $count speakers, and training needs at least\
                $::mess::calibration::fewest_speakers: a sub-folder for each, or a Kaldi data directory"
        }
        set script [list [::mess::sandbox::layers [dict get $options -system]] [dict get $options -set]]
        ::mess::study::with_threads [dict get $options -threads] {
            ::mess::sandbox::with system front {*}$script {
                set run [prepare $system [dict merge $front [dict filter $options key -channel]] $utterances]
                lassign [::mess::runner::train $run] background calibration sample heard
                if {[dict exists $calibration problem]} {
                    ::mess::fail VALUE "cannot calibrate: [dict get $calibration problem].\
                        More speakers, or more speech of each, may help"
                }
                require_portable $script $system $background $sample
            }
        }
        ::mess::store::save_system $folder \
            [dict create script $script background $background weights [dict get $calibration weights]]
        dict create speakers [llength [lsort -unique $heard]] files [llength $heard] \
            held_out [dict get $calibration speakers] \
            {*}[dict filter [::mess::results::measure [dict get $calibration trials]] key targets impostors eer]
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

    # Later, each stage runs in a new interpreter, on what was saved. So must it now, to the same score.
    proc require_portable {script system background sample} {
        set data [list $sample]
        set model [::mess::system::call $system enroll $background $data]
        set expected [::mess::system::scores $system $background [list $model] $data]
        try {
            set background [saved_and_loaded $background]
            ::mess::sandbox::with fresh - {*}$script {
                set model [saved_and_loaded [::mess::system::call $fresh enroll $background $data]]
            }
            ::mess::sandbox::with fresh - {*}$script {
                set actual [::mess::system::scores $fresh $background [list $model] $data]
            }
            if {[lindex $actual 0 0] != [lindex $expected 0 0]} {
                error "a score changes from $expected to $actual"
            }
        } trap {MESS IO} {message details} {
            return -options $details $message
        } on error message {
            ::mess::fail VALUE "the system does not work once saved, as its stages may pass on nothing\
                but their results: $message"
        }
    }

    proc saved_and_loaded {value} {
        ::mess::store::on_disk {close [file tempfile file]}
        try {
            mess save $value $file
            mess load $file
        } finally {
            file delete $file
        }
    }

    proc show {result} {
        dict with result {}
        format "trained on %d files of %d speakers\ncalibrated on %d target and %d impostor trials among %d\
            held-out speakers, with an EER of %.1f%%" $files $speakers $targets $impostors $held_out [expr {100 * $eer}]
    }

    ::mess::options::define {train corpus -out system} "Trains and calibrates a system on background speakers." [list \
        {*}[::mess::experiment::system_options robust] \
        {-replace ?bool? 0 "train over a system that has speakers; they must then enrol again"} \
        {*}[lsearch -all -inline -regexp -index 0 \
            [concat $::mess::experiment::corpus_options $::mess::study::output_options] {^-(channel|threads|memory)$}]] \
        ::mess::training::train
    ::mess::program::expose train ::mess::training::show
}
