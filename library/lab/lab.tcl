# "mess lab". The rest of this folder is read in the interpreter that has the window.

namespace eval ::mess::lab {
    proc open {corpus options} {
        ::mess::plot::load
        set wait [::mess::plot::should_wait [dict get $options -wait]]
        set options [with_full_paths $options]
        # A folder that is no corpus is this command's error, not one to find in a window.
        [::mess::experiment::open $corpus [dict filter $options key {*}$::mess::experiment::corpus_flags]] destroy
        lassign [::mess::plot::open_window "mess lab: $corpus" "\"mess sweep\" tries filters without one"] host window
        interp eval $host [list source -encoding utf-8 [file join $::mess::home lab load.tcl]]
        interp eval $host [list ::mess::lab::Window new $window [file normalize $corpus] $options]
        ::mess::plot::hand_over $host $window $wait
    }

    # The exported file may go to any folder, and names the system's file and those that it needs.
    proc with_full_paths {options} {
        ::mess::system::with system [::mess::recipe::new [dict get $options -system] [dict get $options -set]] {
            dict set options -set [dict map {- value} [dict get $options -set] {
                if {[dict exists [$system loaded] $value] && [file isfile $value]} {file normalize $value} else {set value}
            }]
        }
        if {[dict get $options -system] ni [::mess::recipe::builtin]} {
            dict set options -system [file normalize [::mess::files::path [dict get $options -system]]]
        }
        return $options
    }
}

::mess::options::define {lab corpus} "Opens a window in which to shape a temporal filter and see its error rates." [concat \
    [::mess::experiment::system_options baseline] {
    {-lists    pattern *  "score only the trial lists that match"}
    {-wait     bool    "" "return when the window closes (default: unless interactive or in wish)"}
} $::mess::experiment::corpus_options] ::mess::lab::open -files corpus -program {topic Experiments show {string cat}}
