# "mess enroll", "mess speakers" and "mess remove": who is enrolled, and with which speech.

namespace eval ::mess::enrolment {
    variable advised_seconds 15

    proc enroll {folder name paths options} {
        variable advised_seconds
        ::mess::names::require $name
        set files [concat {*}[lmap path $paths {concat {*}[::mess::voices::recordings $path]}]]
        ::mess::verifier::with verifier $folder $options {
            set heard [::mess::voices::speech_in $verifier $files]
            ::mess::store::changing $folder {
                set home [::mess::store::home $folder $name]
                set earlier [expr {[dict get $options -replace] ? {} : [::mess::verifier::speaker $verifier $home]}]
                set facts [add $verifier $home $name $earlier $heard [dict get $options -force]]
            }
        }
        if {[dict get $facts seconds] < $advised_seconds} {
            ::mess::progress::warn [format "%.1f s of speech is too short to work well, and \"%s\" will often be rejected:\
                enrol more, to at least %d s of speech" [dict get $facts seconds] $name $advised_seconds]
        }
        dict create $name $facts
    }

    # Returns the speaker's entry of "mess speakers".
    proc add {verifier home name earlier heard force} {
        set record [dict create name [::mess::names::spelling $name] files 0 seconds 0]
        set speech {features {}}
        if {[dict size $earlier]} {
            set record $earlier
            set speech [::mess::store::speech $home $earlier]
        }
        set heard [::mess::voices::unheard $heard [lmap x [dict get $speech features] {::mess::verifier::fingerprint $x}]]
        set speech [::mess::verifier::speech $heard $speech]
        set seconds [dict get $speech seconds]
        if {$seconds < $::mess::verifier::least_seconds} {
            ::mess::fail EMPTY "enrolment needs a second of speech, but found [format %.2f $seconds] s"
        }
        if {!$force} {
            require_one_person $verifier $home $name $earlier $heard
        }
        set facts [dict create files [llength [dict get $speech features]] seconds $seconds]
        if {[llength $heard]} {
            ::mess::store::put $home [dict merge $record $facts [dict filter $verifier key training] \
                [::mess::verifier::voiceprint $verifier $speech]] $speech
        }
        return $facts
    }

    # Each recording is held against the speaker's earlier speech, or else against the longest.
    proc require_one_person {verifier home name record heard} {
        set reference "the speech that \"$name\" has enrolled"
        if {![dict size $record] && [llength $heard] > 1} {
            set longest [lindex [lsort -real -indices [::mess::dicts::each seconds $heard]] end]
            set recording [lindex $heard $longest]
            set reference "\"[dict get $recording file]\""
            set record [dict replace [::mess::verifier::voiceprint $verifier [::mess::verifier::speech [list [dict remove $recording wide]]]] \
                name [::mess::names::spelling $name]]
            set heard [lreplace $heard $longest $longest]
        }
        if {![dict size $record] || ![llength $heard]} return
        set panel [lindex [::mess::evidence::panels [::mess::store::homes [dict get $verifier folder]] [list $home]] 0]
        set tests [lmap recording $heard {::mess::evidence::test $verifier $recording}]
        foreach recording $heard claims [::mess::evidence::weigh_in narrow $verifier $panel $tests [dict create $home $record]] {
            set own [lsearch -exact [::mess::dicts::each name $claims] [::mess::store::name $record]]
            set who [other_person [lindex $claims $own] [lreplace $claims $own $own] [dict get $recording seconds] [llength $heard]]
            if {$who ne ""} {
                ::mess::fail VALUE "\"[dict get $recording file]\" sounds like $who, and not like $reference:\
                    if it is \"$name\" all the same, give -force"
            }
        }
    }

    # Who a recording clearly is, if not the claimed speaker. True speakers score low now and then, the
    # more so with little speech, and each recording of an enrolment is one more chance of that.
    proc other_person {claim others seconds recordings} {
        set chances [expr {log($recordings)}]
        set doubt [expr {sqrt(max(6.0 / min($seconds, [dict get $claim seconds]), 1))}]
        set threshold [expr {[det bayes] + [::mess::evidence::allowance [llength $others]] + $chances}]
        foreach other $others {
            if {[dict get $claim llr] < 0 && [dict get $other llr] > $threshold} {
                return "\"[dict get $other name]\""
            }
        }
        if {[dict get $claim own] < -3.5 * $doubt - $chances || [dict get $claim trusting] < -5 * $doubt - $chances} {
            return "another person"
        }
    }

    proc speakers {folder options} {
        set all {}
        foreach home [::mess::store::homes $folder] {
            set record [::mess::store::or_left_out "a speaker" {::mess::store::record $home}]
            if {[dict size $record]} {
                lappend all [::mess::store::name $record] [dict filter $record key files seconds]
            }
        }
        lsort -dictionary -stride 2 $all
    }

    proc remove {folder name options} {
        ::mess::store::changing $folder {
            if {![file exists [::mess::store::home $folder $name]/speaker.mess]} {
                reject_name $folder $name
            }
            foreach home [::mess::store::places $folder $name] {
                ::mess::cohort::forget $folder $home
                ::mess::store::remove $home
            }
        }
        return
    }

    proc reject_name {folder name} {
        ::mess::fail VALUE "no speaker \"$name\" is enrolled in \"$folder\": \"mess speakers\" lists those who are"
    }

    proc show {speakers} {
        join [lmap {name facts} $speakers {
            dict with facts {}
            format "%s\t%d file%s, %.1f s of speech" $name $files [expr {$files == 1 ? "" : "s"}] $seconds
        }] \n
    }

    foreach {usage summary options} [list \
        {enroll system name file ...} "Adds a speaker, or more of their speech, from files or folders." [list \
            {-replace ?bool? 0 "forget the speaker's earlier enrolments"} \
            {-force   ?bool? 0 "take the speech even if it seems to be another person's"} \
            $::mess::verifier::channel_option $::mess::memory::option] \
        {speakers system} "Lists the enrolled speakers." {} \
        {remove system name} "Deletes all that a system has of a speaker." {}] {
        ::mess::options::define $usage $summary $options [namespace current]::[lindex $usage 0] \
            -files {system file} -program {topic "Trained systems" show ::mess::enrolment::show}
    }
    unset usage summary options
}
