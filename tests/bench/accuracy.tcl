# Checks the built-in systems' mean EER on the telephone benchmark against their limits, and the
# calibration of the last. The default system must stay within half a point of the figures in
# README.md and doc/reference/performance.md, on either side, so that they stay true. On the wide-band
# benchmark, if that is given, its mean EER must be at most 5%.
#
#     tclsh8.6 tests/bench/accuracy.tcl CORPUS ?WIDE?

source [file join [file dirname [info script]] common.tcl]
lassign $argv corpus wide

set failed 0
dict for {system limits} {
    baseline {matched {0 9.2} mismatched {0 23.8}}
    proposed {matched {0 10.6} mismatched {0 26.9}}
    robust   {matched {3.6 4.3} mismatched {8.9 9.9}}
} {
    set results [mess run $corpus -system $system]
    dict for {condition range} $limits {
        lassign $range least most
        set eer 0
        foreach duration {3s 10s 30s} {
            set eer [expr {$eer + 100 * [dict get $results trials-$condition-$duration eer] / 3}]
        }
        set within [expr {$least <= $eer && $eer <= $most}]
        set failed [expr {$failed || !$within}]
        puts [format "%-9s %-10s EER %5.2f%%, %s %.1f to %.1f%%" $system $condition $eer \
            [expr {$within ? "within" : "OUTSIDE"}] $least $most]
    }
}

if {$wide ne ""} {
    set eer [expr {100 * [::mess::results::mean [::mess::dicts::each eer [dict values [mess run $wide]]]]}]
    set failed [expr {$failed || $eer > 5}]
    puts [format "%-9s %-10s EER %5.2f%%, limit 5.0%%" robust wide-band $eer]
}

lassign {} targets impostors
dict for {- result} $results {
    lassign [det scores [dict get $result trials]] same different
    lappend targets $same
    lappend impostors $different
}
set pooled [det new [mx join {*}$targets] [mx join {*}$impostors]]
puts [format "%-9s all lists  Cllr %.3f, minCllr %.3f, limit 0.1 apart" $system [det cllr $pooled] [det mincllr $pooled]]
exit [expr {$failed || [det cllr $pooled] - [det mincllr $pooled] > 0.1}]
