# In a trained system and on a cluster, each stage runs afresh on what was saved. A system whose stages
# pass on anything but their results would then score differently, and nobody would know.

namespace eval ::mess::portable {
    # The score of an utterance against its own model.
    proc probe {system background sample} {
        set model [::mess::system::call $system enroll $background [list $sample]]
        ::mess::system::scores $system $background [list $model] [list $sample]
    }

    # Fails unless fresh systems give the score of `probe`. The recipe is the arguments of
    # ::mess::system::assemble.
    proc require {recipe background sample expected} {
        try {
            set background [saved_and_loaded $background]
            set model [saved_and_loaded [afresh $recipe ::mess::system::call enroll $background [list $sample]]]
            set actual [afresh $recipe ::mess::system::scores $background [list $model] [list $sample]]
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

    proc afresh {recipe command args} {
        set system [::mess::system::assemble {*}$recipe]
        try {
            $command $system {*}$args
        } finally {
            namespace delete $system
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
}
