# The mess program: each subcommand is the Tcl command of the same name, with its result printed.

namespace eval ::mess::program {
    # A dict from each to its description.
    proc subcommands {} {
        set all {}
        dict for {name about} [mess describe mess] {
            if {[dict size [dict get $about program]]} {
                dict set all [lindex $name 1] $about
            }
        }
        return $all
    }

    # Returns the exit status: 2 after an error, and else 0 unless the result is a refusal.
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
        set asks_help {-h -help --help}
        if {$subcommand in {version -version --version}} {
            return "TclMess [package present Mess]"
        }
        if {$subcommand in [list help {*}$asks_help]} {
            return [expr {[llength $args] ? [mess help {*}$args] : [usage]}]
        }
        if {[catch {mess describe mess $subcommand} about] || ![dict exists $about program show]} {
            set problem [expr {$subcommand eq "" ? "no subcommand" : "unknown subcommand \"$subcommand\""}]
            ::mess::fail ARGS "$problem\n[usage]"
        }
        # Where the status is an answer, that of help would read as an accept.
        if {[lindex $args end] in $asks_help && ([llength $args] == 1 || ![dict exists $about program refusal])} {
            return [mess help mess $subcommand]
        }
        if {[dict exists $about program one_pass]} {
            mess cache -budget 0
        }
        set result [mess $subcommand {*}[unjoined [flags $about] $args]]
        variable status [expr {[dict exists $about program refusal] && [dict get $result [dict get $about program refusal]] ne ""}]
        {*}[dict get $about program show] $result
    }

    # Those of its options and of its operands.
    proc flags {about} {
        lsearch -all -inline [list {*}[dict keys [dict get $about options]] \
            {*}[lmap operand [dict get $about operands] {dict get $operand flag}]] -*
    }

    # Parts --option=value, but not a value that looks like it, as in -sbatch --mem=4G.
    proc unjoined {flags words} {
        concat {*}[lmap word $words {
            if {[regexp {^-(-[a-z-]+)=(.*)$} $word -> name value] && $name in $flags} {
                list $name $value
            } else {
                list $word
            }
        }]
    }

    proc usage {} {
        set topics {Experiments {} "Trained systems" {} Tools {}}
        dict for {subcommand about} [subcommands] {
            set operands [lmap operand [dict get $about operands] {
                dict with operand {}
                set word [string trimleft "$flag [string toupper $name][expr {$repeats ? "..." : ""}]"]
                expr {$optional ? "?$word?" : $word}
            }]
            dict append topics [dict get $about program topic] [format "  %-27s %s\n" "$subcommand [join $operands]" [dict get $about summary]]
        }
        set sections [join [lmap {topic lines} $topics {string cat $topic:\n $lines}] \n]
        return "usage: mess SUBCOMMAND OPERAND ... ?-option value ...?\n\n$sections\n\"mess help SUBCOMMAND\" gives its options, and \"mess help form\" the commands of a package."
    }
}
