# Measuring a system at many settings. Each result goes into a journal at once, so that an interrupted
# search resumes; the journal is deleted when the search is complete.

namespace eval ::mess::journal {
    variable options [concat {
        {-lists   pattern * "the trial lists to score"}
        {-journal file   "" "where to note progress (default: in ~/.cache/tclmess)"}
    } $::mess::experiment::corpus_options]

    # The results at each point, which is a dict of the system's options. They carry no trials.
    proc measure {experiment system points options} {
        foreach point $points {
            namespace delete [::mess::system::open $system $point]
        }
        set lists [dict get $options -lists]
        set identity [::mess::identity::of $system [concat {*}[lmap point $points {dict values $point}]] \
            [list $lists [$experiment fingerprint]]]
        set file [journal_file [dict get $options -journal] $identity]
        set journal [recover $file $identity]
        set keys [lmap point $points {lsort -stride 2 $point}]
        set todo [dict remove [concat {*}[lmap key $keys point $points {list $key $point}]] {*}[dict keys $journal]]
        if {[::mess::cluster::is_wanted $options] && [dict size $todo]} {
            set results [::mess::cluster::stages::sweep $experiment $system [dict values $todo] $options $identity]
            foreach key [dict keys $todo] result $results {
                dict set journal $key $result
            }
        } else {
            set done [expr {[llength $points] - [dict size $todo]}]
            dict for {key point} $todo {
                set shown [list ::mess::journal::show $point $done [llength $points]]
                dict set journal $key [try_point $experiment -system $system -set $point -lists $lists -progress $shown]
                mess save [list sweep $identity $journal] $file
                incr done
            }
        }
        file delete $file
        ::mess::runner::pick $journal $keys
    }

    proc try_point {experiment args} {
        dict map {- result} [$experiment try {*}$args] {dict remove $result trials}
    }

    proc show {point done total args} {
        ::mess::progress::show [string range $point 0 29] $done $total
    }

    proc journal_file {file identity} {
        if {$file eq ""} {
            set folder ~/.cache
            if {[info exists ::env(XDG_CACHE_HOME)] && $::env(XDG_CACHE_HOME) ne ""} {
                set folder $::env(XDG_CACHE_HOME)
            }
            if {[catch {file mkdir $folder/tclmess} message]} {
                ::mess::fail IO "$message: give the journal another place with -journal"
            }
            set file [file normalize $folder/tclmess/sweep-$identity]
        }
        ::mess::tables::require_writable $file
        return $file
    }

    # The journal's results, if they are of this very search. Any other file is left alone.
    proc recover {file identity} {
        if {![file exists $file]} return
        lassign [mess load $file] tag of journal
        if {$tag ne "sweep"} {
            ::mess::fail FORMAT "\"$file\" is not the journal of a sweep"
        }
        if {$of ne $identity} return
        puts stderr "resuming an interrupted search, with [dict size $journal] settings done"
        return $journal
    }
}
