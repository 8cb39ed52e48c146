# A report as one HTML page, with no scripts and nothing to fetch.

namespace eval ::mess::plot {
    variable stylesheet {
        body { font: 16px/1.5 system-ui, Helvetica, Arial, sans-serif; color: #222; background: white;
               margin: 2em 3vw; overflow-wrap: break-word }
        h1 { font-size: 1.6em; line-height: 1.25 }
        h2 { font-size: 1.1em; margin: 1.8em 0 0.5em }
        h2.system { font-size: 1.4em; border-top: 2px solid #777; padding-top: 0.8em }
        p { margin: 0.4em 0 }
        .scroll { overflow-x: auto }
        table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 0.9em }
        th, td { padding: 0.25em 0.6em; text-align: left; vertical-align: top; border-bottom: 1px solid #ddd }
        thead th { border-bottom: 2px solid #777 }
        td { white-space: pre-wrap }
        .number { text-align: right; white-space: nowrap }
        .verdict { font-size: 1.2em; font-weight: 600; border-left: 4px solid #0072b2; padding-left: 0.7em }
        .blocks { display: flex; flex-wrap: wrap; gap: 0 3em; align-items: flex-start }
        .blocks > * { max-width: 100% }
        pre { background: #f5f5f5; padding: 0.8em; overflow-x: auto; font-size: 0.85em }
        svg { width: 520px; margin-top: 1.5em; height: auto; break-inside: avoid }
    }

    proc page {report} {
        variable stylesheet
        reading report {
            set title [escape [dict get $report title]]
            set lines [list {<!DOCTYPE html>} {<html lang="en">} {<meta charset="utf-8">} \
                {<meta name="viewport" content="width=device-width, initial-scale=1">} \
                "<title>$title</title>" "<style>$stylesheet</style>" "<h1>$title</h1>"]
            if {[dict exists $report verdict]} {
                lappend lines "<p class=\"verdict\">[escape [dict get $report verdict]]</p>"
            }
            lappend lines {*}[body $report]
            set command [entry $report command]
            foreach {name results} [entry $report systems] {
                set details [details $results]
                lappend lines "<h2 class=\"system\">[escape [expr {$name eq "" ? "In detail" : $name}]]</h2>" {*}[body $details]
                if {$name eq ""} {
                    set command [entry [entry $details origin] command]
                }
            }
            if {$command ne ""} {
                lappend lines [section "To repeat this, in \"mess shell\"" "<pre>mess report \[[escape $command]\] report.html</pre>"]
            }
        }
        join [lappend lines "<p><small>TclMess [package present Mess]</small></p>" </html>\n] \n
    }

    # The lines for a report, or for the details of one system.
    proc body {part} {
        set origin [entry $part origin [dict filter $part key settings]]
        list {*}[lmap note [entry $part notes] {string cat <p> [escape $note] </p>}] \
            {<div class="blocks">} {*}[lmap {caption table} [entry $part tables] {
                section $caption [html_table [dict get $table columns] [dict get $table rows]]
            }] {*}[lmap figure [entry $part figures] {
                svg [list $figure] [natural_size [list $figure]]
            }] </div> {*}[if {[llength [entry $origin settings]]} {
                list [section Settings {<div class="blocks">} [settings_table [dict get $origin settings]] <div> {*}[scripts $origin] </div></div>]
            }]
    }

    proc section {heading args} {
        return "<section><h2>[escape $heading]</h2>\n[join $args \n]\n</section>"
    }

    proc settings_table {settings} {
        set rows [lmap {name value} $settings {string cat <tr><th> [escape $name] </th><td> [escape $value] </td></tr>}]
        return "<div class=\"scroll\"><table>\n[join $rows \n]\n</table></div>"
    }

    # A result has the text of the user's files, which are shown, and only the names of the built-in ones, which are folded.
    proc scripts {origin} {
        lmap {name text} [entry $origin scripts] {
            set shown [expr {$text eq "" ? "" : " open"}]
            if {$text eq "" && $name in [::mess::recipe::builtin]} {
                set text [dict get [::mess::recipe::layer $name] text]
            }
            string cat "<details$shown><summary>[escape $name]</summary><pre>[escape $text]</pre></details>"
        }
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
