# One line of progress on standard error, rewritten in place. Silent unless that is a terminal.

namespace eval ::mess::progress {
    proc on_terminal {} {
        expr {![catch {chan configure stderr -mode}]}
    }

    proc show {stage {done 0} {total 0}} {
        if {![on_terminal]} return
        if {$total > 0} {
            set filled [expr {30 * $done / $total}]
            set bar [string repeat # $filled][string repeat . [expr {30 - $filled}]]
            set stage [format {%-22s [%s] %d/%d} $stage $bar $done $total]
        }
        puts -nonewline stderr "\r$stage\x1b\[K"
        flush stderr
    }

    proc clear {} {
        show ""
    }

    # Work that is done has not failed for want of a place to say so.
    proc warn {message} {
        clear
        catch {puts stderr "warning: $message"}
        return
    }
}
