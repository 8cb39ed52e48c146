# A setting of the lab, as a system file and as figures. It is a dict:
#
#   filter   band, taps or formula    low, high  the band's cut-offs in Hz; 0 and 50 are none
#   taps     typed numbers            formula    typed for "form recurse", in $x and y
#   meansub  whether to do it first   span       of the deltas, or none
#   rate     frames a second

namespace eval ::mess::lab {
    variable proposed {filter band low 0 high 10 taps "0.25 0.5 0.25" formula {0.6 * y[t-1] + 0.4 * $x} meansub 1 span 5 rate 25}
    variable steps {100 1 50 2 33.3 3 25 4 20 5 12.5 8 10 10}
    # The ends of the frequency axis. A low cut-off at its left end is none.
    variable lowest 0.025
    variable highest 50

    # The command that makes the taps, or nothing for no filter. Only checked numbers go into it.
    proc design {setting} {
        variable lowest
        dict with setting {}
        if {$filter eq "formula"} return
        if {$filter eq "taps"} {
            set numbers [lmap word [regexp -all -inline {[^\s,;]+} $taps] {number $word "each tap"}]
            if {![llength $numbers]} {
                ::mess::fail EMPTY "type some taps, parted by spaces or commas"
            }
            return "mx new {$numbers}"
        }
        lassign [list [number $low "the low cut-off"] [number $high "the high cut-off"]] low high
        if {$low != 0 && $low < $lowest || $high > 50 || $high < 1.1 * max($low, $lowest)} {
            ::mess::fail VALUE "the low cut-off must be 0 or at least $lowest Hz, and the high one 10% above it and at most 50 Hz"
        }
        if {$low == 0 && $high == 50} return
        if {$low == 0} {
            # The thesis's 101 taps cannot place a lower cut-off than 2 Hz.
            return "form design lowpass -cutoff $high [expr {$high < 2 ? "-attenuation 50" : "-taps 101"}] -rate 100"
        }
        if {$high == 50} {
            return "form design highpass -cutoff $low -rate 100"
        }
        return "form design bandpass -cutoff {$low $high} -rate 100"
    }

    # Brackets would run a command, unless they hold a lag.
    proc formula {setting} {
        set formula [string trim [dict get $setting formula]]
        if {[regexp {[][]|\$(?!x\M)} [regsub -all {(\$x|\my|\))\[t\s*([-+]\s*\d+\s*)?\]} $formula {\1}]]} {
            ::mess::fail VALUE "a formula can use \$x, and other frames as in \$x\[t+1\] and y\[t-1\], but no command or other variable"
        }
        return $formula
    }

    proc filtered {setting taps x} {
        if {[dict get $setting filter] eq "formula"} {form recurse [formula $setting] -from {$x}} else {form filter $x $taps}
    }

    proc number {word what} {
        set word [string trim $word]
        if {![regexp {^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$} $word] || abs([scan $word %f]) > 1e12} {
            ::mess::fail VALUE "$what must be a number, not \"$word\""
        }
        # Tcl would read a leading zero as octal.
        regsub {^([-+]?)0+(?=\d)} $word {\1}
    }

    # What is tried is this very text, so an exported file gives the same scores. The baseline's features are
    # replaced. Any other system keeps its own, and gets the filter in front of them.
    proc system_text {setting system options} {
        variable steps
        if {$system ne "baseline"} {
            set lines [list "# Made with \"mess lab\"." "" [list extends $system {*}[if {[llength $options]} {list $options}]] "" \
                "proc filter {energies speech} \{" {    set energies [inherited $energies $speech]}]
            set x [add_filter lines $setting]
            return [join [lappend lines "    return $x" "\}" ""] \n]
        }
        set lines [list "# Made with \"mess lab\". The other stages are the baseline's." ""]
        dict for {name value} $options {
            lappend lines [list option [string trimleft $name -] $value]
        }
        lappend lines {*}[lrepeat [expr {[dict size $options] > 0}] ""] "proc features {energies speech} \{"
        set x [add_filter lines $setting]
        if {[dict get $setting span] ne "none"} {
            lappend lines "    set both   \[form append $x \[form delta $x -span [dict get $setting span]\]\]"
            set x {$both}
        }
        if {[set step [dict get $steps [dict get $setting rate]]] > 1} {
            set x "\[form downsample $x $step\]"
        }
        join [lappend lines "    return \[seg select $x \$speech\]" "\}" ""] \n
    }

    # Adds the lines that filter $energies, and returns the word for their result.
    proc add_filter {variable setting} {
        upvar 1 $variable lines
        set x {$energies}
        if {[dict get $setting meansub]} {
            lappend lines "    set normal \[form meansub $x\]"
            set x {$normal}
        }
        if {[dict get $setting filter] eq "formula"} {
            lappend lines "    set x      $x" "    set static \[[list form recurse [formula $setting] -from {$x}]\]"
            set x {$static}
        } elseif {[design $setting] ne ""} {
            lappend lines "    set taps   \[[design $setting]\]" "    set static \[form filter $x \$taps\]"
            set x {$static}
        }
        return $x
    }

    proc taps_of {setting} {
        set command [design $setting]
        if {$command eq ""} {mx new 1} else {{*}$command}
    }

    proc response_figure {setting taps} {
        variable lowest
        variable highest
        if {[dict get $setting filter] eq "formula"} {
            return [dict create kind lines title "A formula has no frequency response" xlog 1 xlim [list $lowest $highest] series {}]
        }
        set hertz [mx get [mx expr {min(exp([mx linspace [expr {log($lowest)}] [expr {log($highest)}] 400]), $highest)}]]
        set gain [mx slice [form response $taps -at $hertz -part db] -cols 1]
        set series [dict create filter [dict create x $hertz y $gain]]
        if {[dict get $setting span] ne "none"} {
            set delta [form response [form polynomial -span [dict get $setting span]] -at $hertz -part db]
            dict set series "its deltas" [dict create x $hertz y [mx add $gain [mx slice $delta -cols 1]]]
        }
        set top [expr {10 * ceil([lindex [::mess::plot::extent [list $gain]] 1] / 10 + 0.3)}]
        set range [list [expr {$top - 70}] $top]
        dict set series "half the frame rate" [dict create x [lrepeat 2 [expr {[dict get $setting rate] / 2.0}]] y $range style line]
        dict create kind lines title Response xlabel "Modulation frequency (Hz)" ylabel "Gain (dB)" xlog 1 \
            xlim [list $lowest $highest] ylim $range series $series
    }

    # The sample is a dict of a file's name, one band's energies and the speech mask.
    proc trajectory_figure {setting taps sample} {
        variable steps
        set figure {kind lines title Trajectory xlabel "Time (s)" ylabel "Log energy" series {}}
        if {![dict size $sample]} {
            return $figure
        }
        set x [dict get $sample energies]
        if {[dict get $setting meansub]} {
            set x [form meansub $x]
        }
        set step [dict get $steps [dict get $setting rate]]
        set filtered [mx slice [filtered $setting $taps $x] -rows 0:400:$step]
        dict replace $figure title "One band of [file tail [dict get $sample file]]" \
            speech [mx slice [dict get $sample speech] -rows 0:400] series [dict create \
            unfiltered [dict replace [::mess::plot::trajectory [mx slice $x -rows 0:400]] style outline] \
            filtered [::mess::plot::trajectory $filtered]]
    }
}
