# Measuring a system at many settings. Each result goes into a journal at once, so that an interrupted
# search resumes; the journal is deleted when the search is complete.

namespace eval ::mess::journal {
    variable options [concat {
        {-lists   pattern * "the trial lists to score"}
        {-journal file   "" "where to note progress (default: in ~/.cache/tclmess)"}
    } $::mess::experiment::corpus_options $::mess::costs::options]

    # The results at each point, which is a dict of the system's options. They carry no trials, but the
    # draws of report/verdict.tcl.
    proc measure {experiment system points options} {
        set options [dict merge {-script ""} $options]
        ::mess::inputs::recording {
            foreach point $points {
                set recipe [dict remove [::mess::system::check [::mess::recipe::new $system $point [dict get $options -script]]] settings]
            }
            set asked [list -lists [dict get $options -lists] {*}[::mess::costs::from $options]]
            set identity [::mess::fingerprint::of $recipe [list $asked [$experiment fingerprint]]]
            set file [journal_file [dict get $options -journal] $identity]
            set journal [recover $file $identity]
            require_readable $experiment [dict values $journal]
            set keys [lmap point $points {lsort -stride 2 $point}]
            set todo [dict remove [concat {*}[lmap key $keys point $points {list $key $point}]] {*}[dict keys $journal]]
            set done [expr {[llength $points] - [dict size $todo]}]
            while {[dict size $todo]} {
                if {[::mess::cluster::is_wanted $options]} {
                    set sources [concat {*}[lmap part {train enroll test} {$experiment sources $part}]]
                    set results [::mess::cluster::share_out $options $sources $identity sweeping point \
                        [list ::mess::journal::point_task [$experiment opening] $recipe $asked] [dict values $todo]]
                } else {
                    set point [lindex $todo 1]
                    set shown [list ::mess::journal::show $point $done [llength $points]]
                    set results [list [try_point $experiment $recipe $point [list {*}$asked -progress $shown]]]
                }
                foreach result $results key [lrange [dict keys $todo] 0 [llength $results]-1] {
                    dict set journal $key $result
                    dict unset todo $key
                    incr done
                }
                # As bytes, since "mess save" would take a name in the text that has a # for a handle.
                mess save [list sweep $identity [binary encode base64 [encoding convertto utf-8 \
                    [list $journal $::mess::inputs::record [::mess::fingerprint::procs]]]]] $file
                require_readable $experiment $results
            }
        }
        file delete $file
        ::mess::dicts::pick $journal $keys
    }

    proc try_point {experiment recipe point options} {
        set results [$experiment conduct [dict replace $recipe settings $point] 0 $options]
        dict map {- result} [::mess::verdict::resampled_if_possible $results 200] {dict remove $result trials}
    }

    # On a cluster. Points that share a task share its cache.
    proc point_task {home opening recipe asked points} {
        set experiment [::mess::experiment::open {*}$opening]
        lmap point $points {try_point $experiment $recipe $point $asked}
    }

    proc require_readable {experiment results} {
        set remarks [::mess::remarks::pooled [concat {*}[lmap result $results {dict values $result}]]]
        if {[dict exists $remarks unreadable] && ![$experiment skips]} {
            ::mess::remarks::refuse_unreadable $remarks " With that option, the search resumes where it stopped."
        }
    }

    proc show {point done total args} {
        ::mess::progress::show [string range $point 0 29] $done $total
    }

    proc journal_file {file identity} {
        if {$file eq ""} {
            try {
                set file [::mess::files::cached sweep-$identity]
            } trap {MESS IO} message {
                ::mess::fail IO "$message: give the journal another place with -journal"
            }
        }
        ::mess::outputs::require_writable $file
        return $file
    }

    # The journal's results, if they are of this very search, and all that they rest on is unchanged.
    # Any other file is left alone.
    proc recover {file identity} {
        if {![file exists $file]} return
        lassign [mess load $file] tag of packed
        if {$tag ne "sweep"} {
            ::mess::fail FORMAT "\"$file\" is not the journal of a sweep"
        }
        if {$of ne $identity} return
        lassign [encoding convertfrom utf-8 [binary decode base64 $packed]] journal record procs
        set now [::mess::fingerprint::procs]
        if {![::mess::inputs::is_current $record] || [dict merge $now $procs] ne [dict merge $now $procs $now]} return
        ::mess::inputs::adopt $record
        puts stderr "resuming an interrupted search, with [dict size $journal] settings done"
        return $journal
    }
}
