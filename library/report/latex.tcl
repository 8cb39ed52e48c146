# A report's tables as LaTeX, which needs no package.

namespace eval ::mess::latex {
    proc escape {text} {
        string map [list \\ {\textbackslash{}} ~ {\textasciitilde{}} ^ {\textasciicircum{}} < {\textless{}} > {\textgreater{}} \
            | {\textbar{}} \[ {{[}} \] {{]}} * {{*}} \n { } \r { } & \\& % \\% \$ \\\$ # \\# _ \\_ \{ \\\{ \} \\\}] $text
    }

    proc row {cells} {
        set cells [lmap cell $cells {
            if {[regexp {^-[0-9.]*$} $cell]} {string cat {$-$} [string range $cell 1 end]} else {escape $cell}
        }]
        return "[join $cells { & }] \\\\"
    }

    # A column that is the same in every row is said once, as a paper would.
    proc table {caption table} {
        set rows [dict get $table rows]
        lassign {-1} column kept constants
        foreach heading [dict get $table columns] is_number [::mess::tables::numeric_columns $table] {
            incr column
            set cells [lsort -unique [lmap row $rows {lindex $row $column}]]
            if {$heading in [dict get [dict merge {qualifiers {}} $table] qualifiers] && [llength $cells] == 1} {
                lappend constants "$heading [lindex $cells 0]"
            } else {
                lappend kept $column
                append alignment [expr {$is_number ? "r" : "l"}]
            }
        }
        set lines [lmap row [list [dict get $table columns] {*}$rows] {row [lmap c $kept {lindex $row $c}]}]
        if {[llength $constants]} {
            append caption " ([join $constants {, }])"
        }
        join [list {\begin{table}} {\centering\small} "\\caption{[escape [string trim $caption]]}" "\\begin{tabular}{$alignment}" {\hline} \
            [lindex $lines 0] {\hline} {*}[lrange $lines 1 end] {\hline} {\end{tabular}} {\end{table}}] \n
    }

    proc write {value file options} {
        ::mess::tables::as_text $value {}
        set report [::mess::tables::from $value]
        set tables [lmap {caption table} [dict get $report tables] {
            table [expr {$caption ne "" ? $caption : [dict get $report title]}] $table
        }]
        set notes [lmap line [split [join [::mess::tables::notes $report] \n] \n] {string cat "% " [string map {\r { }} $line]}]
        ::mess::library write $file [join [list {*}$tables [join $notes \n]] \n\n]\n
    }
}

::mess::library define {latex report file} "Writes a report's tables for a LaTeX paper." {
} ::mess::latex::write -files file
