# The prior and the costs behind MDE and DCF. They are a dict of -prior, -cmiss and -cfa. With several
# priors, a figure is the mean over them, as NIST's Cprimary is.

namespace eval ::mess::costs {
    variable presets {
        thesis   {-prior 0.01         -cmiss 10 -cfa 1}
        voxceleb {-prior 0.01         -cmiss 1  -cfa 1}
        voxsrc   {-prior 0.05         -cmiss 1  -cfa 1}
        sre10    {-prior 0.001        -cmiss 1  -cfa 1}
        sre16    {-prior {0.01 0.005} -cmiss 1  -cfa 1}
        sre21    {-prior {0.01 0.05}  -cmiss 1  -cfa 1}
    }
    variable usual [dict get $presets thesis]
    variable options [list \
        [list -costs [join [dict keys $presets] |] "" "the prior and costs of MDE and DCF (default thesis); sre16 and sre21 give NIST's Cprimary"] \
        {-prior list "" "the probability of a target, or several to average over (default 0.01)"} \
        {-cmiss x    "" "the cost of a miss (default 10)"} \
        {-cfa   x    "" "the cost of a false alarm (default 1)"}]
    variable unset_options {-costs "" -prior "" -cmiss "" -cfa ""}

    # From a command's options. Those that are not given come from the preset, or else from `fallback`.
    proc from {options {fallback {}}} {
        variable presets
        variable usual
        set given [dict filter [dict filter $options key -costs -prior -cmiss -cfa] value ?*]
        if {[dict exists $given -costs]} {
            if {![dict exists $presets [dict get $given -costs]]} {
                ::mess::fail ARGS "bad value for -costs: expected [join [dict keys $presets] {, }] but got \"[dict get $given -costs]\""
            }
            set fallback [dict get $presets [dict get $given -costs]]
        }
        set costs [dict create {*}$usual {*}$fallback {*}[dict remove $given -costs]]
        ::mess::options::require $costs list -prior
        # Det checks their ranges.
        det bayes {*}[first $costs]
        foreach point [points $costs] {det bayes {*}$point}
        return $costs
    }

    proc of {result} {
        variable usual
        if {[dict exists $result costs]} {dict get $result costs} else {return $usual}
    }

    # The options for Det's commands, at each prior.
    proc points {costs} {
        lmap prior [dict get $costs -prior] {dict replace $costs -prior $prior}
    }

    # For what needs one threshold.
    proc first {costs} {
        dict replace $costs -prior [lindex [dict get $costs -prior] 0]
    }

    proc columns {costs} {
        list prior [join [dict get $costs -prior] /] Cmiss [dict get $costs -cmiss] Cfa [dict get $costs -cfa]
    }
}
