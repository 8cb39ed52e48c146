# Appendix E: temporal filters designed by LDA, and what they do for the classification of frames.

namespace eval ::mess::ldafilters {
    proc study {corpus options} {
        ::mess::options::require $options integer {-taps -folds -mix -span} -commonest
        ::mess::options::require $options boolean -pool
        ::mess::options::require $options list -skip
        ::mess::options::require $options dict -bands
        set files [lmap id [::mess::listing::audio_files $corpus .] {string range $id 2 end}]
        if {![llength $files]} {
            ::mess::fail EMPTY "there is no audio in the folder \"$corpus\""
        }
        set labelled [expr {[dict get $options -labels] ne ""}]
        if {$labelled} {
            lassign [by_labels $corpus $files $options] names recordings
        } else {
            lassign [by_speakers $corpus $files $options] names recordings
        }
        set report [dict create title "Filters designed by LDA" notes {} settings [dict create \
            corpus $corpus classes "[llength $names] [expr {$labelled ? "labels" : "speakers"}]" \
            recordings [llength $recordings] {*}[dict filter $options key -labels -taps -pool -condition -offset]]]
        set report [dict merge $report [designs $recordings $options]]
        if {$labelled && [dict get $options -folds] != 0} {
            set report [with_comparison $report $recordings [llength $names] $options]
        }
        return $report
    }

    proc design {recordings options args} {
        lda filters [field $recordings energies] -labels [field $recordings classes] \
            {*}[given $options -taps -pool -condition] {*}$args
    }

    # The part of the report that describes the filters.
    proc designs {recordings options} {
        ::mess::progress::show designing
        set centres [form centres -rate 8000 {*}[dict filter [dict get $options -bands] key \
            -style -warp -shape -divisions -bands -low -high]]
        set band [mx at [mx argmin [mx expr {abs([mx new $centres] - 1000)}]] 0 0]
        set band [expr {[dict get $options -pool] ? 0 : int($band)}]
        set where [expr {[dict get $options -pool] ? "all bands pooled" : [format "the band at %.0f Hz" [lindex $centres $band]]}]

        lassign [design $recordings $options] filters shares
        lassign [design $recordings $options -offset [dict get $options -offset]] offset_filters offset_shares
        set plain [named $filters $band ""]
        set shifted [named $offset_filters $band " with offsets"]
        set rows [concat [describe_all $plain $shares $band] [describe_all $shifted $offset_shares $band]]
        set columns {"Share %" "Peak Hz" "-3 dB from" "to" "dB at 0 Hz"}
        set tables [dict create "Filters for $where" [dict create columns [list Filter {*}$columns] rows $rows]]
        set figures [list [responses "Frequency responses, $where" $plain] [impulses "Impulse responses, $where" $plain] \
            [responses "With added channel offsets, $where" $shifted]]
        if {![dict get $options -pool]} {
            set rows [lmap centre $centres {
                set b [expr {[incr column] - 1}]
                list [format %.0f $centre] {*}[describe [mx slice [lindex $filters 0] -cols $b] [mx at $shares 0 $b]]
            }]
            dict set tables "The first filter in each band" [dict create columns [list "Band Hz" {*}$columns] rows $rows]
            set gains [mx slice [form response [lindex $filters 0] -points 201] -cols 1:end]
            lappend figures [dict create kind image title "The first filter's gain in each band" \
                xlabel "Modulation frequency (Hz)" ylabel Band matrix [mx expr {$gains / max($gains)}] \
                x [list 0 [expr {[dict get [mess info [lindex $filters 0]] rate] / 2}]] y [list 1 [llength $centres]]]
        }
        dict create tables $tables figures $figures filters $filters shares $shares offset_filters $offset_filters
    }

    proc named {filters band suffix} {
        set result {}
        foreach taps $filters {dict set result lda[incr k]$suffix [mx slice $taps -cols $band]}
        return $result
    }

    proc describe_all {filters shares band} {
        lmap {name taps} $filters {list $name {*}[describe $taps [mx at $shares [expr {[incr k] - 1}] $band]]}
    }

    # Two columns: Hz, and dB below the peak.
    proc response {taps args} {
        set response [form response $taps {*}$args]
        set gain [mx slice $response -cols 1]
        list [mx slice $response -cols 0] [mx expr {20 * log10(max($gain / max($gain), 1e-5))}]
    }

    proc describe {taps share} {
        lassign [response $taps -points 5001] hertz db
        set pass [mx select $hertz [mx expr {$db >= -3}]]
        lmap value [list [expr {100 * $share}] [mx at [mx select $hertz [mx expr {$db == 0}]] 0 0] \
            [mx at $pass 0 0] [mx at $pass end 0] [mx at $db 0 0]] {format %.1f $value}
    }

    proc responses {title filters} {
        set series [dict map {name taps} $filters {
            lassign [response $taps] hertz db
            dict create x [lrange [mx get $hertz] 1 end] y [lrange [mx get [mx expr {max($db, -40)}]] 1 end]
        }]
        dict create kind lines title $title xlabel "Modulation frequency (Hz)" ylabel "Gain (dB)" xlog 1 series $series
    }

    proc impulses {title filters} {
        set series [dict map {name taps} $filters {
            set count [lindex [mx size $taps] 0]
            set seconds [mx expr {([mx range 0 $count] - ($count - 1) / 2) / rate($taps)}]
            dict create x [mx get $seconds] y [mx get [mx expr {$taps / max(abs($taps))}]]
        }]
        dict create kind lines title $title xlabel "Time (s)" ylabel Taps series $series
    }
}

::mess::study::define {ldafilters corpus} "Designs temporal filters by LDA, and compares them with RASTA (Appendix E)." {
    {-labels    path ""   "a CTM, HTK or TextGrid file, or a folder of them; without it, the classes are the speakers"}
    {-tier      name ""   "the tier of a TextGrid"}
    {-skip      list {SIL sil sp spn pau h# <sil> <eps>} "labels that are no class"}
    {-commonest n    ""   "keep only this many classes"}
    {-channel   n|mix ""  "the channel to take from files that have several, or their mean"}
    {-bands     list {-warp bark -shape trapezoid -bands 15 -low 0 -high 4000 -floor 1e-10} "options for \"form fbank\""}
    {-taps      n    101  "frames in a trajectory"}
    {-pool      bool 0    "design one filter for all bands"}
    {-condition x    ""   "the greatest condition number of the within-class covariance"}
    {-offset    x    2    "standard deviations of channel offset in the second design"}
    {-folds     n    4    "groups of speakers, each held out in turn; 0 for no comparison"}
    {-mix       n    15   "Gaussians for each class"}
    {-span      n    9    "frames in the delta and double-delta polynomials"}
} ::mess::ldafilters::study
