# Vergin, O'Shaughnessy and Dumouchel: coefficients of several warpings, the best of each mixed, and
# closed-set identification on the same and on another simulated channel.
#
# A frame holds the coefficients of every gamma side by side, and then their deltas, so a set of
# coefficients is a list of columns.

namespace eval ::mess::projection {
    proc study {corpus options} {
        set gammas [dict get $options -gammas]
        set count [dict get $options -count]
        check $options
        lassign [read_speakers $corpus $options] speakers left_out
        set training [lmap speaker $speakers {dict get $speaker training}]

        lassign {} mixed inefficiency chosen accuracy selection
        foreach gamma $gammas {
            set columns [lmap m [mx get [mx range 0 $count]] {expr {[incr column] - 1}}]
            set models [train $training $columns $options]
            dict set accuracy $gamma [identify $models $speakers $columns]

            set betas [gmm beta $models [pick $training $columns]]
            set counts [gmm inefficiency [mx slice $betas -cols 0:[expr {$count - 1}]]]
            set order [mx get [mx argsort [mx transpose [mx slice $counts -rows 0]]]]
            set best [lsort -integer [lmap place [lrange $order 0 [dict get $options -best]-1] {expr {int($place)}}]]
            lappend mixed {*}[lmap place $best {lindex $columns $place}]
            dict set chosen $gamma [lmap place $best {expr {$place + 1}}]
            dict set inefficiency $gamma [lindex [mx get $counts] 0]
            lappend selection [list $gamma [dict get $chosen $gamma] \
                [format %.0f [mx at [mx sum $counts -axis 1] 1 0]] [recognised $betas]/[llength $speakers]]
        }
        dict set accuracy mix [identify [train $training $mixed $options] $speakers $mixed]
        report $corpus $options $speakers $left_out $accuracy $inefficiency $chosen $selection
    }

    proc check {options} {
        ::mess::options::require $options integer {-count -best -tests -seed} -speakers
        ::mess::options::require $options double {-train -test}
        ::mess::options::require $options boolean -meansub
        ::mess::options::require $options list -gammas
        ::mess::options::require $options dict {-same -other}
        set gammas [dict get $options -gammas]
        if {![llength $gammas] || [llength [lsort -unique $gammas]] != [llength $gammas]} {
            ::mess::fail VALUE "-gammas must list one value or more, and none twice"
        }
        if {[dict get $options -best] > [dict get $options -count]} {
            ::mess::fail VALUE "-best must not be more than -count"
        }
        dict for {option value} [dict filter $options key -count -best -train -test -tests -speakers] {
            if {$value ne "" && !($value > 0 && $value <= 1e6)} {
                ::mess::fail VALUE "$option must be above 0 and at most 1000000, not $value"
            }
        }
    }

    # The usable speakers, each a dict of name, training and the tests on A and B; and the others' names.
    proc read_speakers {corpus options} {
        lassign {} speakers left_out
        set names [::mess::listing::folders $corpus]
        foreach name $names {
            if {[llength $speakers] == [dict get $options -speakers]} break
            ::mess::progress::show analysing [incr done] [llength $names]
            set speaker [read_speaker $corpus $name [expr {[dict get $options -seed] * 1000003 + 2 * $done}] $options]
            if {[dict size $speaker]} {lappend speakers $speaker} else {lappend left_out $name}
        }
        if {[llength $speakers] < 2} {
            ::mess::fail EMPTY "\"$corpus\" needs two sub-folders or more, each with speech in two recordings or more"
        }
        list $speakers $left_out
    }

    # The first recordings train, and those that are left are cut into tests.
    proc read_speaker {corpus name seed options} {
        set recordings [::mess::listing::recordings $corpus $name]
        set same [list {*}[dict get $options -same] -seed $seed]
        set other [list {*}[dict get $options -other] -seed [expr {$seed + 1}]]
        set length [expr {max(1, round(100 * [dict get $options -test]))}]
        set wanted [expr {max(1, round(100 * [dict get $options -train]))}]

        set training [gather $corpus [lrange $recordings 0 end-1] $wanted [list $same] $options used]
        set tests [gather $corpus [lrange $recordings $used end] \
            [expr {$length * [dict get $options -tests]}] [list $same $other] $options used]
        if {![llength $training] || ![llength $tests]} return
        dict create name $name training [lindex $training 0] A [cut [lindex $tests 0] $length] B [cut [lindex $tests 1] $length]
    }

    # The first frames of speech through each channel, or nothing. Sets how many recordings that took.
    proc gather {corpus recordings wanted channels options usedVar} {
        upvar 1 $usedVar used
        lassign {0 0} used have
        set read [::mess::analysis::read_options [dict create -rate 8000 -channel [dict get $options -channel]]]
        foreach recording $recordings {
            if {$have >= $wanted} break
            incr used
            foreach id $recording {
                if {$have >= $wanted} break
                set audio [seg squeeze [form read $corpus/$id {*}$read]]
                # The clean audio decides what is speech, so both channels have the same tests.
                set speech [seg detect $audio]
                set size [lindex [mx size [mx find $speech]] 0]
                if {$size == 0} continue
                lappend pieces [lmap channel $channels {features [form channel $audio {*}$channel] $speech $options}]
                incr have $size
            }
        }
        if {$have > 0} {
            mx slice [mx join {*}$pieces] -rows 0:[expr {$wanted - 1}]
        }
    }

    proc features {audio speech options} {
        set spectrum [form spectrum $audio]
        set static [form append {*}[lmap gamma [dict get $options -gammas] {
            form project $spectrum -gamma $gamma -count [dict get $options -count]
        }]]
        if {[dict get $options -meansub]} {
            set static [form meansub $static -mask $speech]
        }
        seg select [form append $static [form delta $static]] $speech
    }

    # Whole tests, or one short one if the speech does not fill any.
    proc cut {frames length} {
        lmap test [mx get [mx range 0 [expr {max(1, [lindex [mx size $frames] 0] / $length)}]]] {
            mx slice $frames -rows [expr {int($test) * $length}]:[expr {int($test + 1) * $length - 1}]
        }
    }

    # These static columns, and their deltas.
    proc pick {utterances columns} {
        set statics [expr {[lindex [mx size [lindex $utterances 0]] 1] / 2}]
        mx slice $utterances -cols [concat $columns [lmap column $columns {expr {$column + $statics}}]]
    }

    proc train {training columns options} {
        lmap x [pick $training $columns] {
            ::mess::progress::show training [incr done] [llength $training]
            gmm train $x {*}[dict filter $options key -mix -iterations]
        }
    }

    # For each channel, a column with 1 for each test that Eq. 5 gives to its speaker.
    proc identify {models speakers columns} {
        foreach channel {A B} {
            set own -1
            dict set results $channel [mx join {*}[lmap speaker $speakers {
                ::mess::progress::show "identifying on $channel" [incr own] [llength $speakers]
                set tests [pick [dict get $speaker $channel] $columns]
                set scores [mx join {*}[lmap model $models {mx sum [gmm likelihood $model $tests]}]]
                mx expr {[mx join {*}[mx argmax $scores]] == $own}
            }]]
        }
        return $results
    }

    # How many speakers Eq. 14 recognises from their training data.
    proc recognised {betas} {
        set winners [mx join {*}[mx argmin [mx sum $betas -axis 1]]]
        format %.0f [mx at [mx expr {sum($winners == [mx range 0 [llength $betas]])}] 0 0]
    }

    # The sign test of one set against another, over the tests that only one of them gets right.
    proc difference {ours theirs} {
        format %.2g [det signtest {*}[lmap count [list [mx expr {sum($ours > $theirs)}] [mx expr {sum($ours < $theirs)}]] {
            expr {int([mx at $count 0 0])}
        }]]
    }

    proc report {corpus options speakers left_out outcomes inefficiency chosen selection} {
        set accuracy [dict map {name channels} $outcomes {
            dict map {channel right} $channels {mx at [mx mean $right] 0 0}
        }]
        set labels [lmap name [dict keys $accuracy] {expr {$name eq "mix" ? $name : "gamma $name"}}]
        foreach channel {A B} {
            set percent($channel) [lmap result [dict values $accuracy] {format %.1f [expr {100 * [dict get $result $channel]}]}]
        }
        set rows [lmap label $labels a $percent(A) b $percent(B) outcome [dict values $outcomes] {
            list $label $a $b {*}[lmap channel {A B} {
                expr {$label eq "mix" ? "" : [difference [dict get $outcome $channel] [dict get $outcomes mix $channel]]}
            }]
        }]
        set numbers [lmap m [mx get [mx range 0 [dict get $options -count]]] {expr {int($m) + 1}}]
        set counts [lmap m $numbers {
            list $m {*}[lmap column [dict values $inefficiency] {format %.0f [lindex $column $m-1]}]
        }]
        set notes [list "Both channels are simulated: each speaker has one handset for training and A, and another for B." \
            "P is the sign test against the mix. It takes tests to be independent, and those of one speaker are not."]
        if {[llength $left_out]} {
            lappend notes "Left out, for want of speech in two recordings: [join $left_out {, }]."
        }
        set gammas [lrange $labels 0 end-1]
        dict create title "Warped projections and their selection, on simulated channels" notes $notes \
            settings [dict create corpus $corpus speakers [llength $speakers] \
                tests [lindex [mx size [dict get $outcomes mix A]] 0] \
                {*}[dict filter $options key -count -best -mix -train -test -meansub -same -other -seed]] \
            tables [dict create \
                "Speakers identified" [dict create \
                    columns {Coefficients "A: same channel %" "B: another %" "P on A" "P on B"} rows $rows] \
                "The coefficients kept" [dict create \
                    columns {Gamma Best "Irrelevant (Eq. 16)" "Recognised by Eq. 14"} rows $selection] \
                "Inefficiency counts (Eq. 21)" [dict create columns [list Coefficient {*}$gammas] rows $counts]] \
            figures [list \
                [dict create kind bars title "Speakers identified, on simulated channels" xlabel Coefficients \
                    ylabel "Right (%)" labels $labels series [list "same channel" $percent(A) "another channel" $percent(B)]] \
                [dict create kind bars title "Inefficiency of each coefficient" xlabel Coefficient ylabel Count \
                    labels $numbers series [concat {*}[lmap gamma $gammas y [dict values $inefficiency] {list $gamma $y}]]]] \
            accuracy $accuracy inefficiency $inefficiency chosen $chosen
    }
}

::mess::study::define {projection corpus} "Selects among warped projection coefficients, and identifies speakers (Vergin et al.)." {
    {-gammas     list {350 700 1400} "the warpings, in Hz"}
    {-count      n    15 "coefficients of each"}
    {-best       n    5  "how many of each go into the mix"}
    {-mix        n    20 "Gaussians for each speaker"}
    {-iterations n    10 "passes of EM"}
    {-train      x    60 "seconds of speech for each model"}
    {-test       x    10 "seconds of speech in a test"}
    {-tests      n    5  "the most tests for each speaker"}
    {-speakers   n    "" "take only the first so many"}
    {-meansub    bool 0  "subtract each file's mean"}
    {-same       list {-handset electret -codec ulaw} "options of \"form channel\" for training and column A"}
    {-other      list {-handset electret -codec ulaw} "and for column B"}
    {-seed       n    1  "chooses the handsets"}
    {-channel    n|mix "" "the channel to take from files that have several, or their mean"}
} ::mess::projection::study
