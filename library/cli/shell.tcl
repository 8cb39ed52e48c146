# "mess shell": reads commands, runs them and echoes their results.
#
# The commands run in an interpreter of their own. Ctrl-C can then unwind all that runs there,
# and this loop goes on.

namespace eval ::mess::shell {
    proc main {options} {
        load [file join $::mess::home libmessterminal[info sharedlibextension]] Messterminal
        set editing [expr {[is_terminal stdin] && [is_terminal stdout]}]
        set user [new_interpreter $editing]
        try {
            # A script in a file should end at Ctrl-C, and not go on without one of its commands.
            if {$editing || [chan tell stdin] < 0} {
                ::mess::terminal::direct $user
            }
            if {$editing} {
                ::mess::terminal::history [history_file [dict get $options -history]]
                puts "TclMess [package present Mess]. Tab completes, \"mess help\" lists the commands, Ctrl-D leaves."
                converse $user edited_line
            } elseif {[set failures [converse $user plain_line]]} {
                ::mess::fail VALUE "$failures of the commands failed"
            }
        } finally {
            ::mess::terminal::direct {}
            interp delete $user
        }
        return
    }

    proc is_terminal {channel} {
        expr {![catch {chan configure $channel -mode}]}
    }

    proc history_file {name} {
        if {[catch {file normalize $name} path]} {return ""}  ;# there may be no home folder
        return $path
    }

    proc new_interpreter {interactive} {
        set user [interp create]
        foreach {name value} [list argv0 mess argv {} argc 0 tcl_interactive $interactive dir $::mess::home] {
            $user eval [list set $name $value]
        }
        $user eval {
            source [file join $dir pkgIndex.tcl]
            unset dir
        }
        $user eval [list package require -exact Mess [package present Mess]]
        $user eval ::mess::load_library
        interp bgerror $user ::mess::shell::background_error
        return $user
    }

    proc background_error {message details} {
        if {![is_cancellation $details]} {
            puts stderr "background error: $message"
        }
    }

    proc is_cancellation {details} {
        string match {TCL CANCEL*} [dict get [dict merge {-errorcode {}} $details] -errorcode]
    }

    # Returns how many commands failed.
    proc converse {user reader} {
        set failures 0
        set script ""
        while 1 {
            flush stdout
            set lines [$reader $user $script]
            if {[settle $user] && ![llength $lines]} {
                set script ""
            } elseif {![llength $lines]} {
                # An unfinished command fails, and says what it lacks.
                return [expr {$failures + ![run $user $script]}]
            } elseif {[info complete [append script [lindex $lines 0] \n]]} {
                incr failures [expr {![run $user $script]}]
                set script ""
            }
        }
    }

    # Whether Ctrl-C was pressed. One that found nothing to stop must not stop the next command.
    proc settle {user} {
        set interrupted [::mess::terminal::interrupted]
        catch {$user eval list}
        return $interrupted
    }

    # Returns whether the script succeeded.
    proc run {user script} {
        set code [catch {$user eval $script} result]
        set failed [expr {$code != 0}]
        if {$code in {3 4}} {
            set result "invoked \"break\" or \"continue\" outside of a loop"
        }
        set interrupted [settle $user]
        flush stdout
        if {$interrupted && $failed} {
            ::mess::progress::clear
            puts stderr interrupted
        } elseif {$failed} {
            puts stderr "error: $result"
        } elseif {[set summary [$user eval [list ::mess::library summary $result]]] ne ""} {
            puts $summary
        }
        expr {!$failed}
    }

    # Each reader gives a list of the next line, or an empty list at the end or after Ctrl-C.
    proc edited_line {user script} {
        set prompt [expr {$script eq "" ? "mess> " : "  ... "}]
        ::mess::terminal::edit $prompt [list ::mess::shell::complete $user $script]
    }

    proc plain_line {user script} {
        chan event stdin readable {set ::mess::shell::readable 1}
        vwait ::mess::shell::readable
        chan event stdin readable {}
        ::mess::terminal::interrupted
        if {[gets stdin line] >= 0} {list $line}
    }

    proc complete {user script before word} {
        set answer [$user eval [list ::mess::completion::candidates $script$before $word]]
        if {![dict exists $answer words]} {return -code break}
        dict get $answer words
    }
}

::mess::library define shell "An interactive Tcl with line editing, completion, and Ctrl-C that keeps the objects." {
    {-history file ~/.mess_history "where typed lines are kept between sessions; empty for nowhere"}
} ::mess::shell::main -program {topic Tools show {string cat}}
