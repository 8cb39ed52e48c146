# "mess errors" and "mess fuse": what can be done with scored trials, by their names.

namespace eval ::mess::errors {
    # Results as they are, or those of a score file.
    proc results_of {value key options} {
        if {[::mess::results::is_results $value]} {
            return [::mess::results::require $value]
        }
        if {[::mess::results::is_results [lindex [if {[string is list $value]} {set value}] 1]]} {
            ::mess::fail ARGS "expected the results of one system, but got several"
        }
        mess eval $value $key {*}[dict filter $options key -skip-unreadable]
    }

    proc report {value key options} {
        ::mess::options::require $options integer -worst
        set results [results_of $value $key $options]
        set tables [::mess::breakdown::tables $results [dict get $options -by] [dict get $options -worst]]
        set notes [list $::mess::breakdown::note]
        if {"duration" in [dict get $options -by] && ![dict exists $tables [dict get $::mess::breakdown::captions duration]]} {
            lappend notes "The durations of these tests are not known."
        }
        ::mess::results::with_remarks [dict create title "Where the errors are" figures {} notes $notes tables $tables] [dict values $results]
    }

    proc fuse {systems options} {
        set origin [dict filter [list command [::mess::study::command fuse $systems {} {}]] value ?*]
        set systems [::mess::results::aligned [lmap results $systems {::mess::results::require $results}]]
        dict map {name first} [lindex $systems 0] {
            set each [::mess::results::of_list $systems $name]
            set trials [det fuse [::mess::dicts::each trials $each]]
            dict merge [::mess::remarks::pooled $each tcl::mathfunc::max] [::mess::results::measure $trials {} [::mess::costs::of $first]] \
                [list origin $origin]
        }
    }

    ::mess::study::define {errors scores ?key?} "Breaks errors down, and lists the worst speakers and tests." {
        {-by    list {condition duration speaker test} "any of condition, list, duration, speaker, model and test"}
        {-worst n    10 "how many speakers, models or tests to list; 0 for all"}
        {-skip-unreadable ?bool? 0 "leave out the trials that have no score"}
    } ::mess::errors::report Experiments key

    ::mess::options::define {fuse results ...} "The results of several systems' fused scores." {} ::mess::errors::fuse
}
