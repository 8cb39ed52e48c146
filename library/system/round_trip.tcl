# In a trained system and on a cluster, each stage runs afresh on what was saved. A system whose stages
# pass on anything but their results would then score differently, and nobody would know.

namespace eval ::mess::round_trip {
    # The score of an utterance against its own model.
    proc probe {system background sample} {
        $system scores $background [list [$system call enroll $background [list $sample]]] [list $sample]
    }

    # Fails unless fresh copies of the system give the score of `probe`.
    proc require {system background sample expected} {
        try {
            set background [saved_and_loaded $background]
            set model [saved_and_loaded [afresh $system call enroll $background [list $sample]]]
            set actual [afresh $system scores $background [list $model] [list $sample]]
            if {$actual ne $expected && [lindex $actual 0 0] != [lindex $expected 0 0]} {
                error "a score changes from $expected to $actual"
            }
        } trap {MESS IO} {message details} {
            return -options $details $message
        } on error message {
            ::mess::fail VALUE "the system does not work once saved, as its stages may pass on nothing\
                but their results: $message"
        }
    }

    proc afresh {system args} {
        ::mess::system::with fresh [$system recipe] {$fresh {*}$args} [$system confiner]
    }

    proc saved_and_loaded {value} {
        ::mess::files::on_disk {close [file tempfile file]}
        try {
            mess save $value $file
            mess load $file
        } finally {
            file delete $file
        }
    }
}
