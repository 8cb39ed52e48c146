# "mess errors" and "mess fuse": what can be done with scored trials, by their names.

namespace eval ::mess::errors {
    # Results as they are, or those of a score file.
    proc results_of {value key options} {
        if {[::mess::results::is_results $value]} {
            return [::mess::results::require $value]
        }
        mess eval $value $key {*}[dict filter $options key -skip-unreadable]
    }

    proc report {value key options} {
        ::mess::options::require $options integer -worst
        set results [results_of $value $key $options]
        ::mess::results::with_remarks [dict create title "Where the errors are" figures {} notes [list $::mess::breakdown::note] \
            tables [::mess::breakdown::tables $results [dict get $options -by] [dict get $options -worst]]] [dict values $results]
    }

    proc fuse {systems options} {
        set systems [lmap results $systems {::mess::results::require $results}]
        dict map {name first} [lindex $systems 0] {
            set each [::mess::results::of_list $systems $name]
            set trials [det fuse [::mess::dicts::each trials $each]]
            dict merge [::mess::remarks::pooled $each tcl::mathfunc::max] [::mess::results::measure $trials {} [::mess::costs::of $first]]
        }
    }

    ::mess::study::define {errors scores ?key?} "Breaks errors down, and lists the worst speakers and tests." {
        {-by    list {condition duration speaker test} "any of condition, list, duration, speaker, model and test"}
        {-worst n    10 "how many speakers, models or tests to list; 0 for all"}
        {-skip-unreadable ?bool? 0 "leave out the trials that have no score"}
    } ::mess::errors::report Experiments key

    ::mess::options::define {fuse results ...} "The results of several systems' fused scores." {} ::mess::errors::fuse
}
