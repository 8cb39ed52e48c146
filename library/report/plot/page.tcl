# A report as one HTML page, with no scripts and nothing to fetch.

namespace eval ::mess::plot {
    variable stylesheet {
        body { font: 16px/1.5 system-ui, Helvetica, Arial, sans-serif; color: #222; background: white;
               max-width: 1320px; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
        h1 { font-size: 1.6em; line-height: 1.25 }
        h2 { font-size: 1.1em; margin: 1.8em 0 0.5em }
        p { max-width: 48em }
        .scroll { overflow-x: auto }
        table { border-collapse: collapse; font-variant-numeric: tabular-nums }
        th, td { padding: 0.25em 0.8em; text-align: left; vertical-align: top; border-bottom: 1px solid #ddd }
        thead th { border-bottom: 2px solid #777 }
        td { white-space: pre-wrap }
        .number { text-align: right; white-space: nowrap }
        .figures { display: flex; flex-wrap: wrap; gap: 1.5em; align-items: flex-start; margin-top: 2em }
        svg { max-width: 100%; height: auto; break-inside: avoid }
    }

    proc page {report} {
        variable stylesheet
        reading report {
            set title [escape [dict get $report title]]
            set lines [list {<!DOCTYPE html>} {<html lang="en">} {<meta charset="utf-8">} \
                {<meta name="viewport" content="width=device-width, initial-scale=1">} \
                "<title>$title</title>" "<style>$stylesheet</style>" "<h1>$title</h1>"]
            foreach note [entry $report notes] {
                lappend lines "<p>[escape $note]</p>"
            }
            foreach {caption table} [entry $report tables] {
                lappend lines "<h2>[escape $caption]</h2>" [html_table [dict get $table columns] [dict get $table rows]]
            }
            lappend lines {<div class="figures">}
            foreach figure [entry $report figures] {
                lappend lines [svg [list $figure] [natural_size [list $figure]]]
            }
            lappend lines </div>
            if {[llength [entry $report settings]]} {
                lappend lines <h2>Settings</h2> {<div class="scroll"><table>}
                foreach {name value} [dict get $report settings] {
                    lappend lines "<tr><th>[escape $name]</th><td>[escape $value]</td></tr>"
                }
                lappend lines </table></div>
            }
        }
        join [lappend lines "<p><small>TclMess [package present Mess]</small></p>" </html>\n] \n
    }

    # A column is set to the right if each of its cells starts like a number, or is empty.
    proc html_table {headings rows} {
        set classes [lrepeat [llength $headings] { class="number"}]
        foreach row $rows {
            for {set i 0} {$i < [llength $headings]} {incr i} {
                if {![regexp {^[-+<>\u2212 ]*([\d.]|Inf|$)} [lindex $row $i]] || [string length [lindex $row $i]] > 24} {
                    lset classes $i ""
                }
            }
        }
        set body [lmap row $rows {html_row td $row $classes}]
        return "<div class=\"scroll\"><table>\n<thead>[html_row th $headings $classes]</thead>\n[join $body \n]\n</table></div>"
    }

    proc html_row {tag cells classes} {
        return <tr>[join [lmap cell $cells class $classes {string cat <$tag$class> [escape $cell] </$tag>}] ""]</tr>
    }
}
