# Chapter 3: how much of the variation in a log energy trajectory is due to the handset, at each
# modulation frequency. "Groups" are lists of recordings, one list for each utterance.

namespace eval ::mess::variability {
    variable shown_hertz {0 1 2 3 4 8 16 32 50}

    proc run {corpus options} {
        set centres [form centres -rate 8000]
        set band [nearest $centres [dict get $options -band]]
        lassign [::mess::handsets::read $corpus $options] groups types simulated
        set by_type [by_type $groups $types]
        set sections {}
        foreach {part inputs} [list \
            variation [list $groups $by_type $band] ratios [list $groups $by_type $centres $band] \
            limits [list $groups $by_type $band [dict get $options -seed]] \
            noise [list $by_type $band [dict get $options -seed]]] {
            ::mess::progress::show analysing [incr done] 4
            set sections [dict merge $sections [$part {*}$inputs]]
        }
        set report [dict create title "Handset variability" figures {} tables {} curves {} notes {
            "Variations are in dB from the total variation at 0 Hz of the first curves in their figure."
            "The ratio is the speech variation over the handset variation (Eq. 3.6); -30 dB stands for any less."
        }]
        dict set report settings [list corpus $corpus utterances [llength $groups] handsets $types \
            band [format "%.0f Hz" [lindex $centres $band]] seed [dict get $options -seed]]
        if {$simulated} {
            dict append report title " (simulated handsets)"
            dict lappend report notes "The handsets are simulated by \"form channel\", with gains from -3 to 3 dB.\
                The results describe that simulator, and are no evidence about real handsets."
        }
        dict for {name figure} $sections {
            if {$simulated} {
                dict append figure title " (simulated)"
            }
            dict lappend report figures $figure
            dict set report tables [dict get $figure title] [table $figure]
            dict set report curves $name [dict get $figure series]
        }
        return $report
    }

    # Figs. 3.3, 3.4 and 3.11.
    proc variation {groups by_type band} {
        set fine {-window 0.020 -shift 0.005}
        set typed [dict map {- some} $by_type {form anova [trajectories $some $band {*}$fine]}]
        set tracks [trajectories [usual $by_type] $band]
        set usual [form anova $tracks]
        dict create \
            all [variations "Variation over all handsets" \
                [list {} [form anova [trajectories $groups $band {*}$fine]]] {total speech handset}] \
            types [variations "Variation by transducer type" $typed {total handset}] \
            classical [variations "Ensemble and classical spectra, [usual_name $by_type]" \
                [list {} [dict set usual classical [form modulation [flat $tracks]]]] {total classical handset}]
    }

    # Figs. 3.8 to 3.10.
    proc ratios {groups by_type centres band} {
        set typed [dict map {- some} $by_type {ratio [form anova [trajectories $some $band]]}]
        set all [form anova [trajectories $groups :]]
        foreach hertz {260 500 1000 2000 3300} {
            set column [nearest $centres $hertz]
            dict set banded [format "%.0f Hz" [lindex $centres $column]] [ratio $all $column]
        }
        set at_four [decibels [mx slice [dict get $all ratio] -rows 4] 1e-3]
        set label "speech / handset (dB)"
        dict create ratio-types [figure "Ratio by transducer type" $label $typed] \
            ratio-bands [figure "Ratio in several bands" $label $banded] \
            ratio-4hz [dict replace [figure "Ratio at 4 Hz by band" $label [list "4 Hz" [list x $centres y $at_four]]] \
                xlabel "band centre (Hz)"]
    }

    # Figs. 3.5 to 3.7.
    proc limits {groups by_type band seed} {
        set tracks [trajectories $groups $band]
        set smeared [list "1 s" [form anova $tracks] "2 s" [form anova $tracks -window 2]]
        foreach milliseconds {20 32 40} {
            set frames [trajectories $groups $band -window [expr {$milliseconds / 1000.0}]]
            dict set aliased "$milliseconds ms" [form anova $frames]
        }
        set aligned [trajectories [usual $by_type] $band]
        set shifted [each_drawn $aligned $seed {{x draw} {form lag $x [expr {int(3 * $draw) - 1}]}}]
        dict create smearing [variations "Smearing by the Welch window" $smeared handset] \
            aliasing [variations "Aliasing at 100 frames a second" $aliased total] \
            alignment [variations "Misalignment by a frame, [usual_name $by_type]" \
                [list aligned [form anova $aligned] shifted [form anova $shifted]] {total handset}]
    }

    # Figs. 3.12 to 3.14.
    proc noise {by_type band seed} {
        set name [usual_name $by_type]
        set level [dict map {- some} $by_type {lmap group $some {mx expr {0.05 * $group / std($group)}}}]
        set varying [dict map {- some} $level {form anova [trajectories $some $band]}]
        set normalised [list "as recorded" [form anova [trajectories [usual $by_type] $band]] \
            normalised [dict get $varying $name]]
        foreach snr {30 20 10} {
            set noisy [lmap group [usual $level] {form mix $group -snr $snr -seed $seed}]
            dict set fixed "$snr dB" [form anova [trajectories $noisy $band]]
        }
        set noisy [each_drawn [usual $level] $seed [list {seed x draw} {
            form mix $x -snr [expr {10 + 20 * $draw}] -seed $seed
        }] $seed]
        dict set varying "noisy $name" [form anova [trajectories $noisy $band]]
        dict create energy [variations "Energy normalisation, $name" $normalised {total handset}] \
            fixed-noise [variations "White noise at a fixed SNR, $name" $fixed {total handset}] \
            varying-noise [variations "White noise at 10 to 30 dB SNR" $varying {total handset}]
    }

    # The floor is near 16-bit rounding, so that digital silence does not swamp the variances.
    proc trajectories {groups columns args} {
        lmap group $groups {mx slice [form fbank $group -window 0.040 -floor 1e-10 {*}$args] -cols $columns}
    }

    # The groups within each type that has two handsets or more; failing any, the groups as they are.
    proc by_type {groups types} {
        set result {}
        foreach type [lsort -unique [dict values $types]] {
            set places [lsearch -all -exact [dict values $types] $type]
            if {[llength $places] > 1} {
                dict set result $type [lmap group $groups {lmap place $places {lindex $group $place}}]
            }
        }
        if {[dict size $result]} {return $result}
        dict create "all handsets" $groups
    }

    # The thesis makes its checks on electret speech.
    proc usual_name {by_type} {
        lindex [concat [dict keys $by_type electret] [dict keys $by_type]] 0
    }

    proc usual {by_type} {
        dict get $by_type [usual_name $by_type]
    }

    # Applies a lambda to each recording and a uniform draw of its own.
    proc each_drawn {groups seed lambda args} {
        set draws [mx random [llength $groups] [llength [lindex $groups 0]] -seed $seed]
        lmap group $groups row [mx get $draws] {
            lmap x $group draw $row {apply $lambda {*}$args $x $draw}
        }
    }

    proc flat {groups} {
        set all {}
        foreach group $groups {
            lappend all {*}$group
        }
        return $all
    }

    proc nearest {values wanted} {
        if {![string is double -strict $wanted] || !($wanted >= 0 && $wanted <= 4000)} {
            ::mess::fail VALUE "-band must be between 0 and 4000 Hz, not \"$wanted\""
        }
        expr {int([mx at [mx expr {argmin(abs([mx new $values] - $wanted))}] 0 0])}
    }

    proc decibels {power least} {
        concat {*}[mx get [mx expr {10 * log10(max($power, $least))}]]
    }

    proc curve {power least {window 1}} {
        set y [decibels $power $least]
        list x [concat {*}[mx get [mx div [mx range 0 [llength $y]] $window]]] y $y
    }

    proc ratio {anova {column 0}} {
        curve [mx slice [dict get $anova ratio] -cols $column] 1e-3
    }

    # Some terms of several analyses. One named like "2 s" was made with that Welch window.
    proc variations {title analyses terms} {
        set unit [expr {max([mx at [dict get [lindex $analyses 1] total] 0 0], 1e-300)}]
        dict for {name anova} $analyses {
            set window [expr {[regexp {^(\d+) s$} $name -> seconds] ? $seconds : 1}]
            foreach term $terms {
                dict set series [string trim "$name $term"] [curve [mx div [dict get $anova $term] $unit] 1e-10 $window]
            }
        }
        figure $title "variation (dB)" $series
    }

    proc figure {title ylabel series} {
        dict create kind lines title $title xlabel "modulation frequency (Hz)" ylabel $ylabel series $series
    }

    # A row for each curve, at a few modulation frequencies or at every other band.
    proc table {figure} {
        variable shown_hertz
        set places $shown_hertz
        if {[string match band* [dict get $figure xlabel]]} {
            set places [lmap {centre -} [dict get [lindex [dict get $figure series] 1] x] {set centre}]
        }
        dict for {name curve} [dict get $figure series] {
            lappend rows [list $name {*}[lmap place $places {
                format %.1f [lindex [dict get $curve y] [nearest [dict get $curve x] $place]]
            }]]
        }
        dict create columns [list dB {*}[lmap place $places {format "%.0f Hz" $place}]] rows $rows
    }
}

::mess::study::define {variability corpus} "Handset, speech and total variation by modulation frequency." {
    {-types      dict ""   "the transducer type of each handset's folder (default: by their names)"}
    {-handsets   n    3    "without such folders, the handsets to simulate of each type"}
    {-utterances n    100  "the most utterances to use"}
    {-seconds    x    10   "the most to use of each"}
    {-band       hz   1000 "the band to analyse"}
    {-channel    n|mix ""  "the channel to take from files that have several, or their mean"}
    {-seed       n    1    "chooses simulated handsets, shifts and noise"}
} ::mess::variability::run
