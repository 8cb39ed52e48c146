# What all studies share: each returns a report, and can write it as a page, as CSV and as plots.

namespace eval ::mess::study {
    variable output_options {
        {-report  file   "" "write the settings, tables and plots as one HTML page" file_alone}
        {-csv     file   "" "write the tables for a spreadsheet" tables}
        {-latex   file   "" "write the tables for a LaTeX paper" file_alone}
        {-plots   folder "" "write each plot as an SVG file" plots}
        {-threads n      "" "threads to use (default: all cores)"}
    }
    lappend output_options $::mess::memory::option

    # Makes "mess NAME" a Tcl command and a subcommand of the program. The handler takes the operands
    # and a dict of options, and returns a report.
    proc define {usage summary options handler {topic "Studies from the papers"} {files corpus}} {
        variable output_options
        ::mess::options::define $usage $summary [concat $options $output_options] [list ::mess::study::run [lindex $usage 0] $options $handler] \
            -files $files -program [list topic $topic show {mess table}]
    }

    proc run {verb declared handler args} {
        with_outputs [lindex $args end] {
            ::mess::remarks::collecting ledger {set report [::mess::tables::from [{*}$handler {*}$args]]}
            if {![dict exists $report command]} {
                dict set report command [command $verb [lrange $args 0 end-1] $declared [lindex $args end]]
            }
            ::mess::results::with_remarks $report [list [::mess::remarks::entries $ledger]]
        }
    }

    # The Tcl that repeats a call, with those of the declared options that were changed. An open experiment
    # or a result stands for the command that made it; if that is not known, there is no text.
    proc command {verb operands declared options} {
        set words [list mess $verb]
        foreach operand $operands {
            if {[::mess::results::is_results $operand]} {
                if {[catch {dict get [lindex $operand 1] origin command} made]} return
                append words " \[$made\]"
            } elseif {[is_experiment $operand]} {
                append words " \[[$operand command]\]"
            } elseif {$operand ne ""} {
                append words " " [list $operand]
            }
        }
        foreach option $declared {
            lassign $option name - default
            if {[dict exists $options $name] && [dict get $options $name] ne $default} {
                append words " " [list $name [dict get $options $name]]
            }
        }
        return $words
    }

    proc is_experiment {operand} {
        expr {[string match ::* $operand] && [info object isa object $operand]}
    }

    # Runs a long job on that many threads, if a number is given, and then clears its progress.
    proc with_threads {count body} {
        set usual [mess threads]
        try {
            if {$count ne ""} {
                mess threads $count
            }
            uplevel 1 $body
        } finally {
            ::mess::progress::clear
            mess threads $usual
        }
    }

    # Runs a body that returns a report, and writes what the options ask for.
    proc with_outputs {options body} {
        set plots [dict get $options -plots]
        if {$plots ne "" && [catch {file mkdir $plots} message]} {
            ::mess::fail IO $message
        }
        set report [::mess::tables::from [uplevel 1 [list ::mess::study::with_threads [dict get $options -threads] $body]]]
        foreach {option command} {-report report -csv csv -latex latex} {
            if {[dict get $options $option] ne ""} {
                mess $command $report [dict get $options $option]
            }
        }
        if {$plots ne ""} {
            foreach figure [dict get $report figures] {
                mess plot $figure -out [file join $plots [incr number].svg]
            }
        }
        return $report
    }
}
