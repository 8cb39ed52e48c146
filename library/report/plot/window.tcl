# Windows. Unless the script has loaded Tk itself, each window has an interpreter of its own, which
# goes when it closes. So the script's own argv, main window and exit are left alone.

namespace eval ::mess::plot {
    variable serial 0
    variable open

    # Returns the interpreter and the name of a new toplevel. Advice is for those with no display.
    proc open_window {title advice} {
        variable serial
        variable open
        set host {}
        if {[package provide Tk] eq ""} {
            set host [interp create]
            if {[catch {interp eval $host {package require Tk; wm withdraw .}} message]} {
                interp delete $host
                ::mess::fail IO "cannot open a window ([lindex [split $message \n] 0]); $advice"
            }
        }
        set window .mess[incr serial]
        set open($window) {}
        interp eval $host [list source -encoding utf-8 [file join $::mess::home report plot canvas.tcl]]
        interp eval $host [list toplevel $window -class Mess]
        interp eval $host [list wm title $window $title]
        on_close $host $window [list [namespace current]::closed $host $window]
        list $host $window
    }

    # A command by which the window's interpreter runs a script in this one. It lasts as long as the window.
    proc callback {host window script} {
        variable serial
        variable open
        set name ::mess_callback[incr serial]
        interp alias $host $name {} {*}$script
        lappend open($window) $name
        return $name
    }

    proc on_close {host window script} {
        interp eval $host [list bind $window <Destroy> "+if {{%W} eq {$window}} [callback $host $window $script]"]
    }

    proc closed {host window} {
        after idle [list [namespace current]::release $host $window]
    }

    proc release {host window} {
        variable open
        if {$host ne ""} {
            interp delete $host
        } else {
            foreach name $open($window) {
                interp alias {} $name {}
            }
        }
        unset open($window)
    }

    # Decides before the window opens, so that a bad value opens none.
    proc should_wait {wait} {
        if {$wait eq ""} {
            return [expr {[package provide Tk] eq "" && !([info exists ::tcl_interactive] && $::tcl_interactive)}]
        }
        if {![string is boolean $wait]} {
            ::mess::fail ARGS "bad value for -wait: expected a boolean but got \"$wait\""
        }
        return $wait
    }

    # Returns the window's name if the script can use it.
    proc hand_over {host window wait} {
        variable open
        while {$wait && [info exists open($window)]} {
            vwait [namespace current]::open($window)
        }
        expr {$host eq "" && !$wait ? $window : ""}
    }

    proc show {figures size wait} {
        set wait [should_wait $wait]
        lassign [lmap pixels $size count [grid_shape $figures] {* $pixels $count}] width height
        # A figure that cannot be drawn is this command's error, not the event loop's.
        scenes $figures $width $height
        lassign [open_window [entry [lindex $figures 0] title "mess plot"] "-out FILE.svg writes the plot to a file"] host window
        set source [callback $host $window [list [namespace current]::scenes $figures]]
        interp eval $host [list ::mess::canvas::fill_window $window $width $height $source]
        hand_over $host $window $wait
    }
}
