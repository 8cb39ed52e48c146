# From sources to short-term energies and speech masks, a batch at a time.

namespace eval ::mess::analysis {
    # Samples in a batch for each thread: enough work to share, and features that stay in cache.
    variable batch_samples 4000000
    # What an unread command counts for, when batches are cut.
    variable assumed_seconds 60
    variable telephone_rate 8000

    # The lowest sample rate that will do, in which lengths are counted too. A wide-band front end
    # takes narrow audio too, and says which that is.
    proc least_rate {front} {
        variable telephone_rate
        expr {[dict exists $front -wideband] ? $telephone_rate : [lindex [dict get $front -rate] 0]}
    }

    proc read_options {front} {
        list -rate [least_rate $front] {*}[dict filter [dict filter $front key -channel] value ?*]
    }

    # The samples in each source, after every check that needs no decoding, so that a file that cannot be
    # used is reported before the long work starts. Of the commands only the first is run, to show that
    # they work at all.
    proc survey {sources front {skips_unreadable 0}} {
        variable assumed_seconds
        set rate [least_rate $front]
        if {[::mess::sources::are_features $sources]} {
            set each [expr {int($rate / [::mess::features::rate $sources])}]
            return [lmap frames [::mess::features::frames $sources] {expr {$frames * $each}}]
        }
        set commands 0
        set surveyed [lmap source $sources {
            if {[::mess::sources::is_command $source] && [incr commands] > 1} continue
            set source
        }]
        set survey [::mess::library survey $surveyed {*}[read_options $front]]
        ::mess::sources::report [lmap problem [dict values [dict get $survey problems]] {
            if {$skips_unreadable && [lindex $problem 0] in {IO FORMAT}} continue
            set problem
        }]
        if {!$commands} {
            return [dict get $survey samples]
        }
        set known [concat {*}[lmap source $surveyed samples [dict get $survey samples] {list $source $samples}]]
        lmap source $sources {
            if {![::mess::sources::is_command $source]} {
                dict get $known $source
            } elseif {[dict exists $source -end]} {
                expr {int($rate * ([dict get $source -end] - [dict get $source -start]))}
            } else {
                expr {int($rate * $assumed_seconds)}
            }
        }
    }

    proc seconds {sources} {
        if {[::mess::sources::are_features $sources]} {
            return [expr {[tcl::mathop::+ {*}[::mess::features::frames $sources]] / double([::mess::features::rate $sources])}]
        }
        tcl::mathop::+ {*}[dict get [::mess::library survey $sources -channel mix] seconds]
    }

    # Cuts a list into consecutive batches, given the samples of each item.
    proc batches {items lengths} {
        variable batch_samples
        set threads [mess threads]
        set batches {}
        set batch {}
        set samples 0
        foreach item $items length $lengths {
            lappend batch $item
            incr samples $length
            if {$samples >= $batch_samples * $threads} {
                lappend batches $batch
                lassign {{} 0} batch samples
            }
        }
        if {[llength $batch]} {
            lappend batches $batch
        }
        return $batches
    }

    # Returns two lists, the energies and the speech masks, from the cache where it has them. If the
    # front end has the key -voice or -wideband, a third list has what that command of Seg gives.
    proc analyse {sources front} {
        if {[dict get [mess cache] budget] == 0} {
            return [compute $sources $front]
        }
        set recipe [lsort -stride 2 $front]
        set stamps [::mess::sources::stamps $sources]
        set results [lmap stamp $stamps {::mess::library recall $stamp $recipe}]
        set missing {}
        for {set i 0} {$i < [llength $sources]} {incr i} {
            if {![llength [lindex $results $i]]} {
                lappend missing $i
            }
        }
        set computed [compute [lmap i $missing {lindex $sources $i}] $front]
        set place -1
        foreach i $missing {
            incr place
            lset results $i [lmap list $computed {lindex $list $place}]
            if {![::mess::sources::is_unreadable [lindex $sources $i]]} {
                ::mess::library remember [lindex $stamps $i] $recipe [lindex $results $i]
            }
        }
        set branch -1
        lmap - $computed {
            incr branch
            lmap result $results {lindex $result $branch}
        }
    }

    # The detector takes its frames from the analysis, so the two always have as many rows.
    proc compute {sources front} {
        if {[::mess::sources::are_features $sources]} {
            return [::mess::features::read $sources]
        }
        set options [lassign [dict get $front -analysis] verb]
        set raised [lassign [dict get $front -rate] rate]
        set frames [form framing -rate [lindex [dict get $front -rate] end] {*}[dict filter $options key -style -window -shift]]
        # Silence is cut first, since resampling blurs it.
        set steps [list [list seg squeeze {*}[dict filter $frames key -window] {*}[dict get $front -squeeze]] \
            [list form resample $rate]]
        if {[dict exists $front -degrade]} {
            lappend steps [list form channel {*}[dict get $front -degrade]]
        }
        lappend steps {*}[lmap higher $raised {list form resample $higher}]
        set branches [list [list form $verb {*}$options] [list seg detect {*}$frames {*}[dict get $front -detector]]]
        if {[dict exists $front -voice]} {
            lappend branches [list seg voice {*}$frames]
        } elseif {[dict exists $front -wideband]} {
            lappend branches {seg wideband}
        }
        through $sources $steps $branches [read_options $front] [lindex [dict get $front -rate] end]
    }

    # Each source goes through the steps, and then to each of the branches, which are commands less
    # their first operand. Returns a list for each branch. While remarks are collected, audio that proves
    # unreadable is noted and gives no frames; elsewhere it is an error.
    proc through {sources steps branches options args} {
        lassign [attempt $sources $steps $branches $options {*}$args] results problems
        dict for {place problem} $problems {
            lassign $problem fault message
            if {!$::mess::remarks::is_open || $fault ni {IO FORMAT VALUE RATE}} {
                ::mess::fail $fault $message
            }
            if {[::mess::remarks::note unreadable [lindex $sources $place] $message]} {
                ::mess::progress::warn $message
            }
        }
        return $results
    }

    # Returns those lists, and a dict from the place of each source that failed to its fault and message.
    # The rate is that at which the steps end, if it is above the least that the options ask for.
    proc attempt {sources steps branches options {rate 0}} {
        set none [mx zeros 0 1 -type float -rate [expr {max($rate, [dict get $options -rate])}]]
        ::mess::library front $sources [applied $steps $none] [applied $branches $none] {*}$options
    }

    proc is_wide {flag} {
        expr {[mx get $flag] == 1}
    }

    proc applied {commands audio} {
        lmap command $commands {linsert $command 2 $audio}
    }

    proc speech_seconds {mask} {
        mx at [mx expr {sum(double($mask)) / rate($mask)}] 0 0
    }

    # The public command, which takes any number of files.
    proc analyse_all {files front} {
        ::mess::options::require [dict replace $front "the files" $files] list {"the files" -rate -analysis -detector}
        set lists {{} {}}
        set sources [::mess::sources::from_files $files]
        foreach batch [batches $sources [survey $sources $front]] {
            set lists [lmap list $lists more [analyse $batch $front] {list {*}$list {*}$more}]
        }
        return $lists
    }
}

::mess::library define {analyse files} "Lists of short-term features and speech masks, through the cache." {
    {-analysis list fbank "a form command and its options"}
    {-detector list ""    "options for \"seg detect\""}
    {-squeeze  list ""    "options for \"seg squeeze\""}
    {-rate     x    8000  "resample down to this many Hz"}
    {-channel  n|mix ""   "the channel to take from files that have several, or their mean"}
} ::mess::analysis::analyse_all -files files
