# From sources to short-term energies and speech masks, a batch at a time.

namespace eval ::mess::analysis {
    # Samples in a batch for each thread: enough work to share, and features that stay in cache.
    variable batch_samples 4000000

    proc read_options {front} {
        set options [dict filter $front key -rate -channel]
        dict filter $options script {option value} {expr {$value ne "" || $option eq "-rate"}}
    }

    # The number of samples in each source. Every header is read, so a file that cannot be
    # used is reported before the long work starts.
    proc survey {sources front {skips_unreadable 0}} {
        ::mess::sources::lengths $sources [read_options $front] [expr {$skips_unreadable ? {IO FORMAT} : {}}]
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
    # front end has the key -voice, a third list has the masks of "seg voice".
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
        set frames [form framing -rate [dict get $front -rate] \
            {*}[dict filter $options key -style -window -shift]]
        # Silence is cut first, since resampling blurs it.
        set rate [dict get $front -rate]
        set steps [list [list seg squeeze {*}[dict filter $frames key -window] {*}[dict get $front -squeeze]] \
            [list form resample $rate]]
        if {[dict exists $front -degrade]} {
            lappend steps [list form channel {*}[dict get $front -degrade]]
        }
        set branches [list [list form $verb {*}$options] [list seg detect {*}$frames {*}[dict get $front -detector]]]
        if {[dict exists $front -voice]} {
            lappend branches [list seg voice {*}$frames]
        }
        ::mess::sources::through $sources $steps $branches [read_options $front]
    }

    proc speech_seconds {mask} {
        mx at [mx expr {sum(double($mask)) / rate($mask)}] 0 0
    }

    # The public command, which takes any number of files.
    proc analyse_all {files front} {
        if {![string is list $files] || ![string is list [dict get $front -detector]] ||
            ![string is list [dict get $front -analysis]]} {
            ::mess::fail ARGS "the files, -analysis and -detector must be lists"
        }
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
