# Whether one system really beats others: a verdict, and for two systems the thesis's Table C.2.

namespace eval ::mess::compare {
    # From a dict of the systems' results, by name.
    proc report {systems options} {
        set names [dict keys $systems]
        set lists [chosen_lists [dict merge {*}[dict values $systems]] $options]
        foreach list $lists {
            lappend by_list [::mess::remarks::pooled [::mess::results::of_list [dict values $systems] $list] tcl::mathfunc::max]
        }
        set systems [dict map {name results} $systems {dict filter $results script {list -} {expr {$list in $lists}}}]
        set costs [costs [lindex $systems 1] $options]
        foreach name $names results [::mess::verdict::resampled [dict values $systems] $::mess::verdict::draws] {
            dict set drawn $name $results
        }
        set estimates [dict map {- results} $drawn {::mess::verdict::estimate $results}]
        set noise [dict get $options -noise]
        set report [dict create title [join $names " against "] systems $systems {*}[::mess::verdict::of $estimates $noise] \
            tables [dict create "EER %" [error_table $systems $estimates $costs] "Gains in EER, in points" [gain_table $drawn $estimates $noise]] \
            figures [lmap list $lists {
                dict create kind det title $list costs $costs series [dict map {- results} $systems {dict get $results $list trials}]
            }] \
            notes [list "Means are over the trial lists. Intervals are 95%, and resample speakers; those of gains also allow for the noise of training."]]
        if {[llength $names] == 2} {
            dict set report tables "McNemar's test, as in the thesis, which assumes independent trials" \
                [mcnemar_table {*}[dict values $systems] [dict get $options -alpha] $costs $by_list]
            dict lappend report notes \
                "d_fr, d_fa: + where [lindex $names 0] makes fewer misses or false alarms, and - where more, at the level [dict get $options -alpha]." \
                "A speaker's trials are not independent, so these marks also appear for changes that do not matter." \
                "% RR: the relative reduction of the error from E_B to E_A. k_n, k_m: target and impostor trials that only one got wrong."
        }
        dict for {name results} $systems {
            if {[dict exists [::mess::remarks::pooled [dict values $results]] reversed]} {
                dict lappend report notes "The sign that looks reversed is that of $name."
            }
        }
        dict lappend report notes {*}[::mess::results::simulation_notes $lists]
        ::mess::results::with_remarks $report $by_list
    }

    proc chosen_lists {results options} {
        set lists [lmap list [dict keys $results [dict get $options -lists]] {
            if {[dict get $options -condition] ni [list "" [::mess::results::condition_of $list]]} continue
            set list
        }]
        if {![llength $lists]} {
            ::mess::fail VALUE "-lists and -condition leave none of the lists [join [dict keys $results] {, }],\
                whose conditions are [join [dict keys [::mess::results::grouped $results]] {, }]"
        }
        return $lists
    }

    proc error_table {systems estimates costs} {
        set conditions [dict keys [::mess::results::grouped [lindex $systems 1]]]
        set shown [expr {[llength $conditions] > 1 ? $conditions : {}}]
        set rows [lmap {name results} $systems {- estimate} $estimates {
            set eers [::mess::dicts::pick [::mess::results::by_condition $results eer] $shown]
            list $name {*}[::mess::results::percents [list {*}$eers [dict get $estimate eer] {*}[::mess::verdict::interval $estimate]]] \
                [format %.3f [dict get [det average [::mess::dicts::each trials [dict values $results]] {*}$costs] mindcf]]
        }]
        ::mess::results::qualified [dict create columns [list system {*}$shown mean from to minDCF] rows $rows] \
            [lmap results [dict values $systems] {dict values $results}] $costs
    }

    # Of the best system over each other one, in each condition and in all.
    proc gain_table {drawn estimates noise} {
        set best [::mess::verdict::best $estimates]
        set conditions [::mess::results::grouped [dict get $drawn $best]]
        foreach rival [dict keys [dict remove $estimates $best]] {
            set pairs [if {[dict size $conditions] > 1} {
                dict map {condition own} $conditions {
                    lmap results [list $own [dict get [::mess::results::grouped [dict get $drawn $rival]] $condition]] {
                        ::mess::verdict::estimate $results
                    }
                }
            }]
            foreach {condition pair} [list {*}$pairs "all lists" [::mess::dicts::pick $estimates [list $best $rival]]] {
                set gap [::mess::verdict::difference {*}$pair $noise]
                lappend rows [list $best $rival $condition {*}[::mess::results::percents $gap] [expr {[::mess::verdict::is_clear $gap] ? "yes" : "no"}]]
            }
        }
        dict create columns {system over condition gain from to clear} rows $rows codes {clear {yes 1 no 0}}
    }

    proc mcnemar_table {a b alpha costs by_list} {
        foreach {measure heading} {eer "EER %" mde "MDE x 100"} {
            dict for {list result} $a {
                lappend rows [list $heading $list {*}[mcnemar_row $measure [dict get $result trials] [dict get $b $list trials] $alpha $costs]]
            }
        }
        set signs {+ 1 - -1 "" 0}
        ::mess::results::qualified [dict create columns {error trials d_fr d_fa "% RR" E_A E_B k_n k_m} rows $rows \
            codes [list d_fr $signs d_fa $signs]] [lmap remarks [list {*}$by_list {*}$by_list] {list $remarks}] $costs
    }

    # A test needs one threshold, and so one prior.
    proc costs {results options} {
        ::mess::costs::first [::mess::costs::from $options [::mess::costs::of [lindex $results 1]]]
    }

    proc mcnemar_row {measure a b alpha costs} {
        set test [det mcnemar $a $b -at $measure {*}$costs]
        dict with test {}
        set errors [lmap trials [list $a $b] {dict get [det average $trials {*}$costs] $measure}]
        lassign $errors ours theirs
        list [sign $p_miss $alpha $n01 $n10] [sign $p_fa $alpha $m01 $m10] \
            [if {$theirs > 0} {format %.1f [expr {100 * (1 - $ours / $theirs)}]}] \
            {*}[::mess::results::percents $errors] [expr {$n01 + $n10}] [expr {$m01 + $m10}]
    }

    proc sign {p alpha only_b_wrong only_a_wrong} {
        expr {$p >= $alpha ? "" : $only_b_wrong > $only_a_wrong ? "+" : "-"}
    }

    variable options [list {-lists pattern * "compare only on the trial lists that match"} \
        {-condition name "" "compare only on the lists of this condition, such as mismatched"} \
        [list -noise x $::mess::verdict::training_noise "the standard deviation that training adds to a difference, as a share of the EER"] \
        {-alpha x 0.02 "the significance level of McNemar's test"} {*}$::mess::costs::options]

    proc check {options} {
        ::mess::costs::from $options
        foreach {name range test} {-alpha "above 0 and below 1" {$x > 0 && $x < 1} -noise "from 0 to 1" {$x >= 0 && $x <= 1}} {
            set x [dict get $options $name]
            if {![string is double -strict $x] || [catch {expr $test} holds] || !$holds} {
                ::mess::fail VALUE "$name must be $range, not \"$x\""
            }
        }
    }
}
