# "mess verify" and "mess identify": deciding about a recording, and saying why.

namespace eval ::mess::verification {
    proc verify {folder name file options} {
        set threshold [threshold $options]
        set home [::mess::store::home $folder $name]
        ::mess::verifier::with verifier $folder $options {
            set record [::mess::verifier::speaker $verifier $home]
            if {![dict size $record]} {
                ::mess::enrolment::reject_name $folder $name
            }
            set result [judge $verifier $file [list $home] $threshold [dict create $home $record]]
        }
        dict create decision [expr {[dict get $result reason] eq "" ? "accept" : "reject"}] {*}[dict remove $result ranking]
    }

    proc identify {folder file options} {
        set homes [lmap home [::mess::store::homes $folder] {
            if {![file exists $home/speaker.mess]} continue
            set home
        }]
        set threshold [expr {[threshold $options] + [::mess::evidence::allowance [llength $homes]]}]
        ::mess::verifier::with verifier $folder $options {
            set result [judge $verifier $file $homes $threshold]
        }
        set speaker unknown
        if {[dict get $result reason] eq ""} {
            set speaker [lindex [dict get $result ranking] 0]
        }
        dict create speaker $speaker {*}$result
    }

    proc threshold {options} {
        det bayes {*}[dict filter $options key -prior -cmiss -cfa]
    }

    # Decides about the best of the speakers. With no speech or no speakers there is no evidence, which
    # is a ratio of 0.
    proc judge {verifier file homes threshold {known {}}} {
        set heard [lindex [::mess::verifier::listen $verifier [list $file]] 0]
        set claims {}
        if {[dict get $heard seconds] > 0 && [llength $homes]} {
            set claims [::mess::evidence::weigh $verifier $homes $heard $known]
            if {![llength $claims]} {
                ::mess::fail VALUE "none of the speakers in \"[dict get $verifier folder]\" can be used:\
                    enrol them again with -replace"
            }
        }
        set claims [lmap i [lsort -real -decreasing -indices [::mess::dicts::each llr $claims]] {lindex $claims $i}]
        set best [lindex $claims 0]
        dict create llr [expr {[dict size $best] ? [dict get $best llr] : 0.0}] threshold $threshold \
            seconds [dict get $heard seconds] reason [reason $heard $best $threshold] \
            {*}[if {[dict exists $verifier wide] && [dict size $best]} {list bandwidth [dict get $best band]}] \
            ranking [concat {*}[lmap claim $claims {list [dict get $claim name] [dict get $claim llr]}]]
    }

    # Why the claim is not accepted; nothing if it is.
    proc reason {heard claim threshold} {
        if {[dict get $heard noise]} {
            return "the sound is not a voice, or other sounds drown it"
        } elseif {[dict get $heard seconds] < $::mess::verifier::least_seconds} {
            return "there is too little speech: it takes a second, and several work better"
        } elseif {![dict size $claim]} {
            return "nobody is enrolled"
        } elseif {[dict get $claim llr] >= $threshold} {
            return
        }
        set name [dict get $claim name]
        set reason "the voice is not close enough to that of \"$name\""
        if {[dict get $claim trusting] >= $threshold && [dict get $claim compared]} {
            set reason "the other voices do not show clearly how a stranger scores where \"$name\" enrolled. If they were\
                recorded elsewhere, give \"mess cohort\" ten people from that place and microphone; if not, enrol\
                \"$name\" from more occasions, or give \"mess cohort\" -matched if the system was trained on such recordings"
        } elseif {[dict get $claim trusting] >= $threshold} {
            set reason "too few other voices are known from where \"$name\" enrolled, so a stranger there might\
                score as high: give \"mess cohort\" ten other people who were recorded in that place and with that\
                microphone, or -matched if the system was trained on such recordings"
        }
        if {[dict get $claim seconds] < $::mess::enrolment::advised_seconds} {
            append reason "; a longer enrolment would help"
        }
        return $reason
    }

    # The answer is under the key.
    proc show {key result} {
        lassign {} ranking bandwidth
        dict with result {}
        join [list [format "%s\tllr %.3f, threshold %.3f, %.2f s of speech%s%s" [dict get $result $key] $llr $threshold \
            $seconds [expr {$bandwidth eq "narrow" ? ", compared below 4 kHz" : ""}] [expr {$reason eq "" ? "" : "; $reason"}]] \
            {*}[lmap {name ratio} $ranking {format "\t%7.3f\t%s" $ratio $name}]] \n
    }

    foreach {usage summary key} {
        {verify system name file} "Decides whether a recording is of that speaker." decision
        {identify system file} "Names the enrolled speaker of a recording, or says unknown." speaker
    } {
        ::mess::options::define $usage $summary [list \
            {-prior x 0.01 "the probability that a claim is true"} \
            {-cmiss x 10   "the cost of rejecting the true speaker"} \
            {-cfa   x 1    "the cost of accepting an impostor"} \
            $::mess::verifier::channel_option $::mess::memory::option] [namespace current]::[lindex $usage 0] \
            -files {system file} -program [list topic "Trained systems" show [list ::mess::verification::show $key] refusal reason]
    }
    unset usage summary key
}
