# The mess program: each subcommand is the Tcl command of the same name, with its result printed.

namespace eval ::mess::program {
    variable subcommands {run {mess table} eval {mess table}}

    # Adds a subcommand. Its result goes through the command `show`, and is printed unless empty.
    proc expose {name {show {string cat}}} {
        variable subcommands
        dict set subcommands $name $show
    }

    # Returns the exit status: 2 after an error, and else 0 unless `show` has set the variable.
    proc main {arguments} {
        variable status 0
        try {
            set text [output {*}$arguments]
            if {$text ne ""} {
                puts $text
                flush stdout
            }
        } trap {POSIX EPIPE} {} {
            # The reader has seen enough.
        } on error {message details} {
            puts stderr "mess: $message"
            if {[info exists ::env(MESS_TRACE)]} {
                puts stderr [dict get $details -errorinfo]
            }
            return 2
        }
        return $status
    }

    proc output {{subcommand ""} args} {
        variable subcommands
        set asks_help {-h -help --help}
        if {$subcommand in {version -version --version}} {
            return "TclMess [package present Mess]"
        }
        if {$subcommand in [list help {*}$asks_help]} {
            return [expr {[llength $args] ? [mess help {*}$args] : [usage]}]
        }
        if {![dict exists $subcommands $subcommand]} {
            set problem [expr {$subcommand eq "" ? "no subcommand" : "unknown subcommand \"$subcommand\""}]
            ::mess::fail ARGS "$problem\n[usage]"
        }
        # To a caller of verify or identify, the status of help would read as an accept.
        if {[lindex $args end] in $asks_help && ([llength $args] == 1 || $subcommand ni {verify identify})} {
            return [mess help mess $subcommand]
        }
        if {$subcommand in {run train}} {
            # One run reads each file once, so a cache would only take memory.
            mess cache -budget 0
        }
        {*}[dict get $subcommands $subcommand] [mess $subcommand {*}[unjoined $subcommand $args]]
    }

    # Parts --option=value, but not a value that looks like it, as in -sbatch --mem=4G.
    proc unjoined {subcommand words} {
        concat {*}[lmap word $words {
            if {[regexp {^-(-[a-z-]+)=(.*)$} $word -> name value] &&
                [regexp "\[ ?\]$name " [lindex [split [mess help mess $subcommand] \n] 0]]} {
                list $name $value
            } else {
                list $word
            }
        }]
    }

    proc usage {} {
        variable subcommands
        set text "usage: mess SUBCOMMAND OPERAND ... ?-option value ...?\n\n"
        foreach name [dict keys $subcommands] {
            lassign [split [mess help mess $name] \n] synopsis - summary
            set operands [lmap word [lrange [regsub { \?-.*} $synopsis ""] 2 end] {
                expr {[string match -* $word] ? $word : [string toupper $word]}
            }]
            set operands [regsub {(\S+) \?\1 \.\.\.\?} [join $operands] {\1...}]
            append text [format "  %-27s %s\n" "$name $operands" $summary]
        }
        append text "\n\"mess help SUBCOMMAND\" gives its options, and \"mess help form\" the commands of a package."
    }
}
