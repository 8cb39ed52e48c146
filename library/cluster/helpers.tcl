# Shares out "mess accumulate", and so each pass of "gmm train", from within a training task.
#
# The task saves its frames in shards, and asks the submitting process for a helper for each but the
# first. At each step it posts the command. It does the first shard itself, and then every other that no
# helper has taken up, so it never waits for a job to start: on a full cluster that could be for ever.
#
# They meet in a folder of shard-I, step-N, taken-N-I, sums-N-I and at last `closed`.

namespace eval ::mess::cluster::helpers {
    variable frames_worth_a_task 1000000
    variable idle_seconds 120 pause 20

    # The frames that are shared out now: their address, the data and its shards, the folder, and the last step.
    variable shared {}

    # Runs the body, in which the system's steps are shared among up to that many tasks.
    proc sharing {system home tasks body} {
        $system alias ::mess::share_accumulation [namespace current]::accumulate $home $tasks
        try {
            uplevel 1 $body
        } finally {
            $system alias ::mess::share_accumulation
            dismiss
        }
    }

    proc accumulate {home tasks prefix data} {
        variable shared
        variable frames_worth_a_task
        set address [::mess::library address $data]
        if {![dict exists $shared address] || [dict get $shared address] ne $address} {
            set frames [tcl::mathop::+ {*}[lmap size [mx size -each $data] {lindex $size 0}]]
            set count [::mess::cluster::jobs::task_count $tasks $frames $frames_worth_a_task]
            if {$frames == 0 || $count < 2 || [llength [set shards [::mess::library shards $data $count]]] < 2} {
                return [list [{*}$prefix $data]]
            }
            dismiss
            set shared [dict create address $address data $data shards $shards folder [engage $home $shards] step 0]
        }
        dict incr shared step
        dict with shared {}
        mess save $prefix $folder/step-$step
        set start [clock milliseconds]
        set sums [list [{*}$prefix [lindex $shards 0]]]
        # A helper that takes much longer has been killed, or is on a slower node.
        set deadline [expr {$start + 3 * ([clock milliseconds] - $start) + 2000}]
        for {set i 1} {$i < [llength $shards]} {incr i} {
            if {[file exists $folder/taken-$step-$i] && [shows $folder/sums-$step-$i $deadline]} {
                lappend sums [mess load $folder/sums-$step-$i]
            } else {
                lappend sums [{*}$prefix [lindex $shards $i]]
            }
        }
        return $sums
    }

    # Returns the folder.
    proc engage {home shards} {
        set name help-[::mess::files::unique]
        ::mess::files::make_folder $home/$name
        for {set i 1} {$i < [llength $shards]} {incr i} {
            mess save [lindex $shards $i] $home/$name/shard-$i
            dict set tasks $name-$i [list [namespace current]::help $home/$name $i]
        }
        ::mess::cluster::work::save_text $tasks $home/$name.wanted
        return $home/$name
    }

    proc dismiss {} {
        variable shared
        if {[dict size $shared]} {
            ::mess::cluster::work::save_text "" [dict get $shared folder]/closed
            file delete [dict get $shared folder].wanted
            set shared {}
        }
    }

    # A helper's task: it does its shard of the newest step, and of each later one.
    proc help {home folder i} {
        variable idle_seconds
        if {[::mess::cluster::work::is_there $folder/closed]} return
        set shard [::mess::cluster::work::load $folder/shard-$i]
        for {set step 1} {[shows $folder/step-$step [expr {[clock milliseconds] + 1000 * $idle_seconds}] $folder/closed]} {incr step} {
            if {[file exists $folder/step-[expr {$step + 1}]]} continue
            ::mess::cluster::work::save_text "" $folder/taken-$step-$i
            mess save [{*}[mess load $folder/step-$step] $shard] $folder/sums-$step-$i
        }
    }

    # Whether the file appears before the deadline, and before the other file does.
    proc shows {file deadline {other ""}} {
        variable pause
        while {![file exists $other]} {
            if {[::mess::cluster::work::is_there $file]} {
                return 1
            }
            if {[clock milliseconds] > $deadline} break
            after $pause
        }
        return 0
    }
}
