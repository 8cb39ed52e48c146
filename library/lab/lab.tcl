# "mess lab". The rest of this folder is read in the interpreter that has the window.

namespace eval ::mess::lab {
    proc open {corpus options} {
        ::mess::plot::load
        set wait [::mess::plot::should_wait [dict get $options -wait]]
        ::mess::system::check [::mess::recipe::new baseline [dict get $options -set]]
        # A folder that is no corpus is this command's error, not one to find in a window.
        [::mess::experiment::open $corpus [dict filter $options key {*}$::mess::experiment::corpus_flags]] destroy
        lassign [::mess::plot::open_window "mess lab: $corpus" "\"mess sweep\" tries filters without one"] host window
        interp eval $host [list source -encoding utf-8 [file join $::mess::home lab load.tcl]]
        interp eval $host [list ::mess::lab::Window new $window [file normalize $corpus] $options]
        ::mess::plot::hand_over $host $window $wait
    }
}

::mess::options::define {lab corpus} "Opens a window in which to shape a temporal filter and see its error rates." [concat {
    {-set      dict    "" "values for the baseline's options, as in {mix 64}"}
    {-lists    pattern *  "score only the trial lists that match"}
    {-wait     bool    "" "return when the window closes (default: unless interactive or in wish)"}
} $::mess::experiment::corpus_options] ::mess::lab::open -files corpus -program {topic Experiments show {string cat}}
