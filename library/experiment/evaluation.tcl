# "mess eval": error rates from a file of scores.

namespace eval ::mess::evaluation {
    proc evaluate {scores key options} {
        set origin [dict create settings [dict filter [list scores $scores key $key] value ?*] \
            command [::mess::study::command eval [list $scores $key] $::mess::evaluation::declared $options]]
        dict map {- result} [measure $scores $key $options] {dict replace $result origin $origin}
    }

    # The key may be a corpus, since one that is split by rule has no file of its trials.
    proc measure {scores key options} {
        set costs [::mess::costs::from $options]
        set skips [dict get $options -skip-unreadable]
        set remarks [::mess::remarks::from_comments $scores]
        if {[dict exists $remarks unreadable] && !$skips} {
            ::mess::remarks::refuse_unreadable $remarks ""
        }
        if {$key eq ""} {
            return [dict create [::mess::files::tail $scores] [dict merge [::mess::results::measure [det labelled $scores] {} $costs] $remarks]]
        }
        set sheet [det sheet $scores]
        if {![file isdirectory $key]} {
            return [dict create [::mess::files::tail $key] [::mess::results::of_sheet $sheet [det key $key] {} $costs $remarks $skips]]
        }
        # No audio is read, so no command is run.
        set corpus [::mess::corpus::read $key {-commands 1}]
        if {![dict size [dict get $corpus trials]]} {
            ::mess::fail ARGS "\"$key\" has an index but no key, and so gives no error rates"
        }
        dict map {- list} [dict get $corpus trials] {
            ::mess::results::of_sheet $sheet $list [dict get $corpus sexes] $costs [dict merge [dict get $corpus remarks] $remarks] $skips
        }
    }

    variable declared [list {*}$::mess::costs::options {-skip-unreadable ?bool? 0 "leave out the trials that have no score"} $::mess::memory::option]

    ::mess::options::define {eval scores ?key?} "The error rates of a score file: by its own labels, a trial list or a corpus." \
        $declared ::mess::evaluation::evaluate -files {scores key} -program {topic Experiments show {mess table}}
}
