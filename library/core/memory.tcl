# The option -memory, which "::mess::options::define" applies for every command that declares it.

namespace eval ::mess::memory {
    variable option {-memory size "" "the most memory to use, such as 2G; more data goes to disk"}

    # Runs the body under that budget, and then under the earlier one again.
    proc with {size body} {
        set before [mess memory]
        mess memory $size
        try {
            set result [uplevel 1 $body]
            warn_if_passed $before [mess memory]
            return $result
        } finally {
            # If the results have outgrown the earlier budget, the larger one stays.
            catch {mess memory [expr {[dict get $before default] ? "default" : [dict get $before budget]}]}
        }
    }

    # What cannot spill may come and go between two checks. The results are sound, so it is no error.
    proc warn_if_passed {before after} {
        set peak [dict get $after peak]
        if {$peak > max([dict get $before peak], [dict get $after budget])} {
            ::mess::progress::warn "the memory budget was too small: what cannot spill to disk\
                briefly took the process to [expr {($peak >> 20) + 1}]M"
        }
    }
}
