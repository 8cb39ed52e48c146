# Using a trained system: enrolling speakers, and deciding about recordings.

namespace eval ::mess::verification {
    variable least_seconds 1
    variable channel_option [lsearch -inline -index 0 $::mess::experiment::corpus_options -channel]
    variable decision_options [list \
        {-prior x 0.01 "the probability that a claim is true"} \
        {-cmiss x 10   "the cost of rejecting the true speaker"} \
        {-cfa   x 1    "the cost of accepting an impostor"} $channel_option $::mess::memory::option]

    proc enroll {folder name files options} {
        variable least_seconds
        ::mess::options::require $options boolean -replace
        if {$name in {"" unknown} || [regexp {[\x00-\x1f\x7f]} $name]} {
            ::mess::fail VALUE "a speaker's name cannot be empty or \"unknown\", or hold a control character"
        }
        set path [::mess::options::path $name]
        if {[file isfile $path] && [::mess::folder::is_audio $path]} {
            ::mess::fail ARGS "expected the speaker's name before the files, but got the recording \"$name\""
        }
        set trained [::mess::store::load_system $folder]
        ::mess::sandbox::with system front {*}[dict get $trained script] {
            lassign [listen $system $front $files $options] features lengths
            foreach file $files length $lengths {
                if {$length == 0} {
                    ::mess::fail EMPTY "found no speech in \"$file\""
                }
            }
            set seconds [tcl::mathop::+ {*}$lengths]
            ::mess::store::locked $folder {
                if {![dict get $options -replace] && [dict size [set earlier [::mess::store::speaker $folder $name]]]} {
                    require_current $trained $name $earlier
                    set features [list {*}[::mess::store::features $folder $name $earlier] {*}$features]
                    set seconds [expr {$seconds + [dict get $earlier seconds]}]
                }
                if {$seconds < $least_seconds} {
                    ::mess::fail EMPTY "enrolment needs a second of speech, but found [format %.2f $seconds] s"
                }
                set facts [dict create files [llength $features] seconds $seconds]
                ::mess::store::put $folder $name [dict replace $facts training [dict get $trained training] \
                    model [::mess::system::call $system enroll [dict get $trained background] $features]] $features
            }
        }
        dict create $name $facts
    }

    proc verify {folder name file options} {
        ::mess::store::system_file $folder
        set record [::mess::store::speaker $folder $name]
        if {![dict size $record]} {
            reject_name $folder $name
        }
        set result [judge $folder [dict create $name $record] $file $options]
        dict create decision [expr {[dict get $result accepted] ? "accept" : "reject"}] \
            {*}[dict filter $result key llr threshold seconds]
    }

    proc identify {folder file options} {
        set result [judge $folder [::mess::store::speakers $folder] $file $options]
        set speaker unknown
        if {[dict get $result accepted]} {
            set speaker [lindex [dict get $result ranking] 0]
        }
        dict create speaker $speaker {*}[dict remove $result accepted]
    }

    proc speakers {folder options} {
        dict map {- record} [::mess::store::speakers $folder] {dict filter $record key files seconds}
    }

    proc remove {folder name options} {
        if {![::mess::store::locked $folder {::mess::store::remove $folder $name}]} {
            reject_name $folder $name
        }
    }

    # Scores the file against the speakers, and decides about the best of them. With no speech or no
    # speakers there is no evidence, which is a ratio of 0.
    proc judge {folder speakers file options} {
        variable least_seconds
        set threshold [det bayes {*}[dict filter $options key -prior -cmiss -cfa]]
        set trained [::mess::store::load_system $folder]
        set models [lmap {name record} $speakers {
            require_current $trained $name $record
            dict get $record model
        }]
        set ranking {}
        ::mess::sandbox::with system front {*}[dict get $trained script] {
            lassign [listen $system $front [list $file] $options] features seconds
            if {$seconds > 0 && [llength $models]} {
                set scores [::mess::system::scores $system [dict get $trained background] $models $features]
                foreach {name -} $speakers llr [lindex [::mess::calibration::ratios [dict get $trained weights] $scores] 0] {
                    lappend ranking $name $llr
                }
            }
        }
        set ranking [lsort -stride 2 -index 1 -real -decreasing $ranking]
        set best [lindex [list {*}$ranking "" 0.0] 1]
        dict create llr $best threshold $threshold seconds $seconds ranking $ranking \
            accepted [expr {[llength $ranking] && $best >= $threshold && $seconds >= $least_seconds}]
    }

    # The features of the files, and the seconds of speech in each.
    proc listen {system front files options} {
        lassign [::mess::analysis::analyse_all $files [dict merge $front [dict filter $options key -channel]]] \
            energies masks
        set features [::mess::system::features $system $energies $masks]
        list $features [lmap mask $masks size [mx size -each $features] {
            expr {[lindex $size 0] > 0 ? [::mess::analysis::speech_seconds $mask] : 0.0}
        }]
    }

    proc require_current {trained name record} {
        if {[dict get $record training] ne [dict get $trained training]} {
            ::mess::fail VALUE "\"$name\" was enrolled under another training of this system:\
                enrol them again with -replace, or remove them"
        }
    }

    proc reject_name {folder name} {
        ::mess::fail VALUE "no speaker \"$name\" is enrolled in \"$folder\": \"mess speakers\" lists those who are"
    }

    proc show_speakers {speakers} {
        join [lmap {name facts} $speakers {
            dict with facts {}
            format "%s\t%d file%s, %.1f s of speech" $name $files [expr {$files == 1 ? "" : "s"}] $seconds
        }] \n
    }

    # The answer is under the key, and the program's status is 1 if it is the refusal.
    proc show_answer {key refusal result} {
        variable least_seconds
        dict with result {}
        set ::mess::program::status [expr {[dict get $result $key] eq $refusal}]
        format "%s\tllr %.3f, threshold %.3f, %.2f s of speech%s" [dict get $result $key] $llr $threshold $seconds \
            [expr {$seconds < $least_seconds ? ", which is too little" : ""}]
    }

    foreach {usage summary options show} [list \
        {enroll system name file ...} "Adds a speaker to a trained system, or more speech to a speaker." \
            [list {-replace ?bool? 0 "forget the speaker's earlier enrolments"} $channel_option $::mess::memory::option] \
            show_speakers \
        {verify system name file} "Decides whether a recording is of that speaker." \
            $decision_options {show_answer decision reject} \
        {identify system file} "Names the enrolled speaker of a recording, or says unknown." \
            $decision_options {show_answer speaker unknown} \
        {speakers system} "Lists the enrolled speakers." {} show_speakers \
        {remove system name} "Deletes all that a system has of a speaker." {} {string cat}] {
        ::mess::options::define $usage $summary $options [namespace current]::[lindex $usage 0]
        ::mess::program::expose [lindex $usage 0] [namespace code $show]
    }
    unset usage summary options show
}
