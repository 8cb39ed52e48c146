# Reports as text and CSV. A report is a dict of a title, settings, notes, tables and figures; see
# doc/guides/workbench.md.

namespace eval ::mess::tables {
    proc rows {file fields options} {
        lmap row [::mess::library rows $file $fields] {lrange $row 1 end}
    }

    ::mess::options::define {rows file fields} "The rows of a list or table in a text file." {} ::mess::tables::rows -files file -loads 1

    # A report as it is, or made from the result of a run.
    proc from {value} {
        if {[catch {dict size $value}]} {
            ::mess::fail ARGS "expected a report, or the result of \"mess run\""
        }
        if {[dict exists $value tables] && ![dict exists $value tables eer]} {
            return [dict merge {title "" settings {} notes {} figures {}} $value]
        }
        ::mess::results::report $value
    }

    proc as_text {value options} {
        set report [from $value]
        set parts {}
        if {[catch {
            dict for {caption table} [dict get $report tables] {
                lappend parts [string trimleft "$caption\n[lay_out $table]" \n]
            }
            set notes [join [notes $report] \n]
        }]} {
            ::mess::fail ARGS "a report's tables must each be a dict of columns and rows"
        }
        join [lsearch -all -inline -not -exact [list [dict get $report title] {*}$parts $notes] ""] \n\n
    }

    # A verdict comes last.
    proc notes {report} {
        list {*}[dict get $report notes] {*}[dict values [dict filter $report key verdict]]
    }

    # For each column, whether all its cells are empty or start like numbers.
    proc numeric_columns {table} {
        set c -1
        lmap - [dict get $table columns] {
            incr c
            expr {[lsearch -regexp [lmap row [dict get $table rows] {lindex $row $c}] {^[^-+0-9]}] < 0}
        }
    }

    # Columns of numbers go to the right, and the others to the left.
    proc lay_out {table} {
        set rows [list [dict get $table columns] {*}[dict get $table rows]]
        set formats {}
        foreach is_number [numeric_columns $table] {
            set width [tcl::mathfunc::max {*}[lmap row $rows {string length [lindex $row [llength $formats]]}]]
            lappend formats %[expr {$is_number ? "" : "-"}]${width}s
        }
        join [lmap row $rows {string trimright [format [join $formats "  "] {*}$row]}] \n
    }

    # A number stays one, though it may start like a formula.
    proc csv_cell {cell} {
        if {$cell eq "" || [string is double -strict $cell]} {return $cell}
        ::mess::library field [string map {\n { } \r { }} $cell]
    }

    proc write_csv {value file options} {
        as_text $value {}
        set number 0
        dict for {- table} [dict get [from $value] tables] {
            set lines [lmap row [list [dict get $table columns] {*}[dict get $table rows]] {
                join [lmap cell $row heading [dict get $table columns] {
                    csv_cell [if {[dict exists $table codes $heading $cell]} {dict get $table codes $heading $cell} else {set cell}]
                }] ,
            }]
            set name $file
            if {[incr number] > 1} {
                set name [::mess::files::variant_of $file $number]
            }
            ::mess::library write $name [join $lines \r\n]\r\n
        }
    }
}

::mess::library define {table report} "A report, or the result of \"mess run\", as text." {
} ::mess::tables::as_text

::mess::library define {csv report file} "Writes a report's tables for a spreadsheet." {
} ::mess::tables::write_csv -files file
