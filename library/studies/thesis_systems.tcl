# The thesis's final comparison (5.5 and Appendix C), with hard decisions and real-time factors.

namespace eval ::mess::thesis_systems {
    # The speakers are dealt into two halves, and each half is decided at the MDE threshold of the
    # other. Returns the mean error and its two parts, or nothing if a half is too small.
    proc hard_decisions {trials costs} {
        set side 0
        dict for {model tests} [det targets $trials] {
            set side [expr {!$side}]
            lappend models($side) $model
            lappend own($side) {*}$tests
        }
        if {[catch {lmap side {0 1} {det select $trials -models $models($side) -tests $own($side)}} halves]} return
        set decided [lmap half $halves other [lreverse $halves] {det hde $half [det threshold $other mde {*}$costs] {*}$costs}]
        lmap part {hde miss fa} {expr {([dict get [lindex $decided 0] $part] + [dict get [lindex $decided 1] $part]) / 2}}
    }

    # The word of a list's name that is one of these, as in trials-2S-DNDT-30s.
    proc named {list choices} {
        foreach word [split [string toupper $list] -_.] {
            if {$word in $choices} {
                return $word
            }
        }
        return -
    }

    proc error_table {results costs} {
        set rows {}
        dict for {list -} [lindex $results 1] {
            dict for {system result} $results {
                set one [dict get $result $list]
                set errors [concat [dict get $one eer] [dict get $one mde] [hard_decisions [dict get $one trials] $costs]]
                lappend by_row [list $one]
                lappend rows [list $list [named $list {SNST DNST DNDT}] [named $list {1S 2S 2F}] $system \
                    {*}[lrange [concat [::mess::results::percents $errors] {{} {} {}}] 0 4]]
            }
        }
        set columns {trials test enrolment system "EER %" "MDE x 100" "HDE x 100" "of it misses" "of it false alarms"}
        foreach c {2 1} {
            if {[lsearch -not -exact -index $c $rows -] < 0} {
                set rows [lassign [lmap row [list $columns {*}$rows] {lreplace $row $c $c}] columns]
            }
        }
        ::mess::results::qualified [dict create columns $columns rows $rows] $by_row
    }

    # Seconds of work for each second of audio.
    proc speed_row {experiment} {
        set spent [dict merge {score 0} [dict get [$experiment last] microseconds]]
        set audio [$experiment seconds]
        if {[dict exists [$experiment settings] simulate]} {
            dict set audio test [expr {2 * [dict get $audio test]}]
        }
        dict set audio all [tcl::mathop::+ {*}[dict values $audio]]
        lmap {stage part} {features all train train enroll enroll score test} {
            format %.2e [expr {1e-6 * [dict get $spent $stage] / [dict get $audio $part]}]
        }
    }

    proc run {corpus options} {
        ::mess::compare::check $options
        set costs [::mess::compare::costs {} $options]
        ::mess::experiment::with experiment $corpus $options {
            $experiment forget
            foreach system {proposed baseline} {
                dict set results $system [$experiment try -system $system -set [dict get $options -set] -lists [dict get $options -lists] {*}$costs]
                lappend speeds [list $system {*}[speed_row $experiment]]
            }
            set settings [$experiment settings]
        }
        set report [::mess::compare::report $results $options]
        dict set report tables [dict create "Errors" [error_table $results $costs] \
            {*}[lrange [dict get $report tables] 2 end] \
            "Real-time factors on [mess threads] threads, after short-term analysis" \
                [dict create columns {system features training enrolment scoring} rows $speeds]]
        dict lappend report notes "HDE: each half of the speakers is decided at the other half's MDE threshold."
        dict replace $report title "The proposed system against the baseline (thesis 5.5)" settings $settings
    }

    ::mess::study::define {evaluation corpus} "The thesis's two systems, compared list by list." [concat {
        {-set dict "" "values for options that both systems have"}
    } $::mess::compare::options $::mess::experiment::corpus_options] ::mess::thesis_systems::run
}
