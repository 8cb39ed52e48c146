# What stages gave in an experiment's last run, for a next one in which nothing that they depend on has changed.

oo::class create ::mess::reuse::Memory {
    # By stage: its signature in the run in hand, and from keys to its results with their remarks.
    variable signatures kept

    constructor {} {
        lassign {} signatures kept
    }

    # An empty signature says that the stage may depend on anything.
    method begin {current} {
        set kept [dict filter $kept script {stage -} {string equal [dict get $signatures $stage] [dict get $current $stage]}]
        set signatures $current
    }

    # The result of the script, which runs in the caller's frame unless it has run for that key before.
    method result {stage key script} {
        if {[dict exists $kept $stage $key]} {
            lassign [dict get $kept $stage $key] result remarks
            ::mess::remarks::adopt $remarks
            return $result
        }
        set before $::mess::remarks::ledger
        set result [uplevel 1 $script]
        if {[dict exists $signatures $stage] && [dict get $signatures $stage] ne "" &&
                [dict get [mess objects] bytes] < [dict get [mess cache] budget]} {
            dict set kept $stage $key [list $result [::mess::remarks::since $before]]
        }
        return $result
    }
}
