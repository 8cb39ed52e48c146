# The lab's window. The response and the trajectory follow the controls at once, and the DET curve
# when the worker has scored the newest setting.

oo::class create ::mess::lab::Window {
    # The array "controls" is what the widgets show. "scored" has the trials of the baseline and of
    # the last setting scored, by list. "asked" is the system text of the request numbered "serial".
    variable top options link controls figures sample scored asked serial timers frequencies dragged

    constructor {window corpus given} {
        lassign [list $window $given {} {} "" 0] top options sample scored asked serial
        array set controls [dict merge $::mess::lab::proposed {list "" status "" progress 0}]
        set figures [dict create response {kind lines series {}} trajectory {kind lines series {}} det {kind det series {}}]
        set link [::mess::lab::Link new [list $corpus $options [mess threads]] [namespace code {my Hear}]]
        my BuildControls [ttk::frame $top.controls -padding 12]
        if {[dict get $options -system] ne "baseline"} {
            array set controls {span none rate 100}
            grid remove {*}[lmap name {span span_label rate rate_label} {string cat $top.controls.$name}]
        }
        my BuildPlots
        bind $top <Destroy> "+if {{%W} eq {$top}} {[self] destroy}"
        foreach name [dict keys $::mess::lab::proposed] {
            trace add variable controls($name) write [namespace code {my Changed}]
        }
        my Changed
    }

    destructor {
        foreach {- timer} [array get timers] {
            after cancel $timer
        }
        $link destroy
    }

    method BuildControls {box} {
        ttk::radiobutton $box.band -text "Pass a band" -value band -variable [my varname controls](filter)
        ttk::radiobutton $box.typed -text "Use my own taps" -value taps -variable [my varname controls](filter)
        ttk::radiobutton $box.written -text "Use a formula" -value formula -variable [my varname controls](filter)
        foreach name {low high} text {"From (Hz)" "To (Hz)"} {
            ttk::label $box.${name}_label -text $text
            ttk::entry $box.$name -width 6 -textvariable [my varname controls]($name)
            ttk::scale $box.${name}_slider -from [expr {log($::mess::lab::lowest)}] -to [expr {log($::mess::lab::highest)}] \
                -variable [my varname controls](log_$name) -command [namespace code [list my Slide $name]]
        }
        ttk::entry $box.taps -width 26 -textvariable [my varname controls](taps)
        ttk::entry $box.formula -width 26 -textvariable [my varname controls](formula)
        foreach name {low high taps formula} filter {band band taps formula} {
            $box.$name configure -validate key -validatecommand [namespace code [list my Choose $filter]]
        }
        ttk::checkbutton $box.meansub -text "Subtract the mean first" -variable [my varname controls](meansub)
        foreach name {span rate list} text {"Delta span" "Frames a second" "Trials"} \
            values [list {none 3 5 7 9 17 33} [dict keys $::mess::lab::steps] {}] {
            ttk::label $box.${name}_label -text $text
            ttk::combobox $box.$name -state readonly -width 6 -values $values -textvariable [my varname controls]($name)
        }
        bind $box.list <<ComboboxSelected>> [namespace code {my ShowScores}]
        ttk::button $box.export -text "Export as a system file\u2026" -command [namespace code {my Export}]

        grid $box.band - -sticky w
        foreach name {low high} {
            grid $box.${name}_label $box.$name -sticky ew -pady {6 2}
            grid $box.${name}_slider - -sticky ew
        }
        grid $box.typed - -sticky w -pady {16 4}
        grid $box.taps - -sticky ew
        grid $box.written - -sticky w -pady {16 4}
        grid $box.formula - -sticky ew
        grid $box.meansub - -sticky w -pady {16 4}
        grid $box.span_label $box.span -sticky ew -pady 3
        grid $box.rate_label $box.rate -sticky ew -pady 3
        grid $box.list_label - -sticky w -pady {16 2}
        grid $box.list - -sticky ew
        grid $box.export - -sticky ew -pady 24
        grid anchor $box n
    }

    method BuildPlots {} {
        foreach {name width height} {response 460 300 trajectory 460 300 det 500 600} {
            ::mess::canvas::create $top.$name $width $height [namespace code [list my Scenes $name]]
        }
        bind $top.response <Configure> +[namespace code {my DrawCutoffs}]
        bind $top.response <ButtonPress-1> [namespace code {my Grab %x}]
        bind $top.response <B1-Motion> [namespace code {my Drag %x}]
        $top.response configure -cursor sb_h_double_arrow

        ttk::frame $top.foot -padding {12 6}
        ttk::label $top.foot.status -textvariable [my varname controls](status) -width 1 -wraplength 1000
        ttk::progressbar $top.foot.progress -length 160 -maximum 1 -variable [my varname controls](progress)
        pack $top.foot.progress -side right
        pack $top.foot.status -fill x

        grid $top.controls $top.response $top.det -sticky news
        grid ^ $top.trajectory ^ -sticky news
        grid $top.foot - - -sticky ew
        grid columnconfigure $top {1 2} -weight 1
        grid rowconfigure $top {0 1} -weight 1
        wm minsize $top 800 480
    }

    method Scenes {name width height} {
        set scenes [::mess::plot::scenes [list [dict get $figures $name]] $width $height]
        if {$name eq "response"} {
            set frequencies $::mess::plot::last_axes
        }
        return $scenes
    }

    method Show {name figure} {
        dict set figures $name $figure
        ::mess::canvas::redraw $top.$name [namespace code [list my Scenes $name]]
    }

    method Say {text {colour ""}} {
        set controls(status) $text
        set controls(progress) 0
        $top.foot.status configure -foreground $colour
    }

    method Complain {message} {
        my Say "Error: $message" #b00020
    }

    method Setting {} {
        dict filter [array get controls] key {*}[dict keys $::mess::lab::proposed]
    }

    method Choose {filter} {
        if {$controls(filter) ne $filter} {
            set controls(filter) $filter
        }
        return 1
    }

    # Moves a cut-off to exp(position) Hz, to two digits, and stops it short of the other.
    method Slide {name position} {
        set hertz [expr {exp($position)}]
        set other $controls([expr {$name eq "low" ? "high" : "low"}])
        if {[string is double -strict $other] && $other >= 0} {
            set hertz [expr {$name eq "low" ? min($hertz, $other / 1.25) : max($hertz, 1.25 * max($other, $::mess::lab::lowest))}]
        }
        set hertz [format %g [format %.2g [expr {min($hertz, $::mess::lab::highest)}]]]
        my Choose band
        set controls($name) [expr {$name eq "low" && $hertz <= $::mess::lab::lowest ? 0 : $hertz}]
    }

    method Pixel {name} {
        ::mess::plot::place [lindex $frequencies 0] [expr {$controls(log_$name) / log(10)}]
    }

    method Grab {x} {
        set dragged [expr {abs($x - [my Pixel low]) < abs($x - [my Pixel high]) ? "low" : "high"}]
        my Drag $x
    }

    method Drag {x} {
        set axis [lindex $frequencies 0]
        dict with axis {}
        my Slide $dragged [expr {log(10) * ($low + ($high - $low) * ([::mess::plot::within $axis $x] - $from) / ($to - $from))}]
    }

    method DrawCutoffs {} {
        if {$controls(filter) ne "band" || ![info exists controls(log_low)]} return
        lassign [dict values [dict filter [lindex $frequencies 1] key from to]] bottom top_edge
        foreach name {low high} {
            set x [my Pixel $name]
            $top.response create line $x $bottom $x $top_edge -dash {4 3} -fill #222222 -tags $name
            $top.response create polygon [expr {$x - 7}] $top_edge [expr {$x + 7}] $top_edge $x [expr {$top_edge + 11}] -fill #222222
        }
    }

    # The plots follow as soon as Tk is idle, and the worker is asked once the controls rest.
    method Changed {args} {
        foreach {method delay} {Preview idle Ask 200} {
            catch {after cancel $timers($method)}
            set timers($method) [after $delay [namespace code [list my $method]]]
        }
    }

    method Preview {} {
        set setting [my Setting]
        try {
            set taps [::mess::lab::taps_of $setting]
            foreach name {low high} {
                if {[string is double -strict $controls($name)]} {
                    set controls(log_$name) [expr {log(max($controls($name), $::mess::lab::lowest))}]
                }
            }
            my Show response [::mess::lab::response_figure $setting $taps]
            my DrawCutoffs
            my Show trajectory [::mess::lab::trajectory_figure $setting $taps $sample]
            if {[my Text] ne $asked} {
                my Outdate
                my Say "Working\u2026"
            }
        } on error message {
            after cancel $timers(Ask)
            my Outdate
            my Complain $message
        }
    }

    # Whatever the worker has in hand, and the curve on show, are no longer of this setting.
    method Outdate {} {
        set asked ""
        incr serial
        if {[dict exists $scored "this setting"]} {
            dict set scored "earlier setting" [dict get $scored "this setting"]
            dict unset scored "this setting"
            my ShowScores
        }
    }

    method Text {} {
        ::mess::lab::system_text [my Setting] [dict get $options -system] [dict get $options -set]
    }

    method Ask {} {
        try {
            if {[my Text] ne $asked} {
                set asked [my Text]
                $link send [incr serial] $asked
            }
        } on error message {
            my Complain $message
        }
    }

    method Hear {kind args} {
        switch $kind {
            sample {
                set sample [lindex $args 0]
                my Preview
            }
            baseline {
                dict set scored baseline [lindex $args 0]
                $top.controls.list configure -values [dict keys [lindex $args 0]]
                set controls(list) [lindex $args 0 0]
                my ShowScores
            }
            progress {
                if {$asked eq ""} return
                lassign $args subject stage done total
                my Say "Working on [string map {baseline {the baseline}} $subject]: $stage"
                set controls(progress) [expr {double($done) / max(1, $total)}]
            }
            result {
                if {[lindex $args 0] != $serial} return
                dict unset scored "earlier setting"
                dict set scored "this setting" [lindex $args 1]
                my ShowScores
                my Say [string trim "Up to date. [lindex $args 2]"]
            }
            failure {
                if {[lindex $args 0] != $serial} return
                my Complain [lindex $args 1]
            }
            lost {
                set asked ""
                my Complain "the worker process ended. Changing the setting starts another."
            }
        }
    }

    method ShowScores {} {
        set shown [dict map {name lists} $scored {dict get $lists $controls(list)}]
        my Show det [dict create kind det title $controls(list) remark [lindex $shown end 1] \
            series [dict map {name both} $shown {lindex $both 0}]]
    }

    method Export {} {
        try {
            set text [my Text]
            set file [tk_getSaveFile -parent $top -title "Export the system" -initialfile my-system.tcl -defaultextension .tcl]
            if {$file ne ""} {
                ::mess::library write $file $text
                my Say "Wrote $file, for \"mess run -system\"."
            }
        } on error message {
            my Complain $message
        }
    }
}
