# From any object to the figures that show it.

namespace eval ::mess::plot {
    # The pictures of each sort of object. The first is the natural one.
    variable choices {
        trials   {det histogram confusion}
        audio    {spectrogram waveform}
        features {image trajectories response impulse}
        taps     {response impulse trajectories image}
        column   {trajectories response impulse image}
        model    {components image}
    }

    proc pictures {object options} {
        variable choices
        reading "object to plot" {
            lassign [classify $object] sort content results
            set picture [dict get $options -as]
            if {$sort eq "figures"} {
                if {$picture ne ""} {
                    ::mess::fail ARGS "-as does not apply to a figure or a report"
                }
                set figures $content
            } else {
                set known [dict get $choices $sort]
                if {$picture eq ""} {
                    set picture [lindex $known 0]
                } elseif {$picture ni $known} {
                    ::mess::fail ARGS "bad value for -as: this object can be drawn as [join $known {, }], not \"$picture\""
                }
                set figures [::mess::remarks::on_figures [picture_$picture $content $options] $results]
            }
            if {![llength $figures]} {
                ::mess::fail EMPTY "there is no figure to draw"
            }
            if {[dict get $options -range] ne ""} {
                set figures [lmap figure $figures {
                    dict replace $figure [expr {[entry $figure kind] eq "image" ? "zlim" : "ylim"}] [dict get $options -range]
                }]
            }
            if {[dict get $options -title] ne ""} {
                lset figures 0 [dict replace [lindex $figures 0] title [dict get $options -title]]
            }
        }
        return $figures
    }

    # The kind of a handle, or nothing. It pins no handle, as a look at the text would.
    proc kind_of {value} {
        try {
            dict get [mess info $value] kind
        } trap MESS {} {}
    }

    # The sort of an object, and its figures or a dict from names to its handles, and any results in it.
    proc classify {object} {
        if {[kind_of $object] ne ""} {
            return [sorted [list "" $object]]
        }
        if {[names_file $object]} {
            return [classify [read_object $object]]
        }
        if {[llength $object] && [kind_of [lindex $object 0]] ne ""} {
            set number 0
            return [sorted [concat {*}[lmap handle $object {list [incr number] $handle}]]]
        }
        if {[llength $object] % 2 == 0 && [llength $object] && [catch {dict get [lindex $object 0] kind}]} {
            if {[dict exists $object kind] && [kind_of [dict get $object kind]] eq ""} {
                return [list figures [list $object]]
            }
            if {[dict exists $object title] && [kind_of [dict get $object title]] eq ""} {
                return [list figures [entry $object figures]]
            }
            if {[dict exists $object eer] && [kind_of [entry $object trials]] eq "det"} {
                return [list {*}[sorted [list "" [dict get $object trials]]] [list $object]]
            }
            if {[kind_of [lindex $object 1]] eq "" && [::mess::results::is_results [lindex $object 1]]} {
                return [by_system $object]
            }
            set named [dict map {name value} $object {
                if {[kind_of $value] eq ""} {entry $value trials} else {set value}
            }]
            if {[kind_of [lindex $named 1]] ne ""} {
                return [list {*}[sorted $named] [lmap value [dict values $object] {
                    if {[kind_of $value] ne ""} continue
                    set value
                }]]
            }
        }
        if {![catch {dict get [lindex $object 0] kind}]} {
            return [list figures $object]
        }
        if {[llength $object] == 1 && [regexp {^[a-z]+#\d+$} $object]} {
            mess info $object
        }
        ::mess::fail ARGS "expected a figure, a report, results, handles or a file, but got \"[string range $object 0 79]\""
    }

    # As `classify`, for a dict from names to what "mess run" returns.
    proc by_system {systems} {
        lassign {} named all
        dict for {name results} $systems {
            dict for {list result} [::mess::results::require $results] {
                dict set named [expr {[dict size $results] > 1 ? "$name, $list" : $name}] [dict get $result trials]
                lappend all $result
            }
        }
        list {*}[sorted $named] $all
    }

    # Whatever could hold a handle is ruled out first, since asking the file system would pin it.
    proc names_file {object} {
        if {[string is list $object]} {
            foreach word $object {
                if {[kind_of $word] ne "" || [string is list $word] && [llength $word] > 1} {
                    return 0
                }
            }
        }
        file isfile [::mess::files::path $object]
    }

    proc read_object {file} {
        set file [::mess::files::path $file]
        switch -- [string tolower [file extension $file]] {
            .mess {set object [mess load $file]}
            .npy - .csv - .tsv - .txt {set object [mx read $file]}
            default {set object [form read $file]}
        }
        if {[names_file $object]} {
            ::mess::fail FORMAT "\"$file\" holds nothing to draw"
        }
        return $object
    }

    proc sorted {named} {
        set sorts [lsort -unique [lmap {name handle} $named {sort_of $name $handle}]]
        if {$sorts eq {column taps}} {
            set sorts taps
        }
        if {[llength $sorts] > 1} {
            ::mess::fail ARGS "cannot draw [join $sorts { and }] in one plot"
        }
        list $sorts $named
    }

    proc sort_of {name handle} {
        switch [kind_of $handle] {
            det {return trials}
            gmm - gvq {return model}
            mx {}
            "" {::mess::fail ARGS "\"$name\" is neither a handle nor a result with trials"}
            default {::mess::fail HANDLE "there is no picture of a [kind_of $handle]"}
        }
        set facts [mess info $handle]
        dict with facts {}
        if {$rows == 0 || $cols == 0} {
            ::mess::fail EMPTY "cannot draw a matrix of $rows x $cols"
        }
        if {$cols == 1 && $rate >= 2000} {
            return audio
        }
        if {min($rows, $cols) > 1} {
            return features
        }
        expr {$type eq "double" && $rows * $cols % 2 && $rows * $cols < 100000 ? "taps" : "column"}
    }

    # A figure for each object, from a body that sees it in a variable.
    proc each {variable named body} {
        upvar 1 $variable handle
        if {[llength $named] > 48} {
            ::mess::fail LIMIT "cannot draw [/ [llength $named] 2] figures at once: the limit is 24"
        }
        lmap {name handle} $named {
            set figure [uplevel 1 $body]
            dict replace $figure title [dict get $figure title][expr {$name eq "" ? "" : ": $name"}]
        }
    }

    proc picture_det {named options} {
        set thresholds [concat {*}[lmap {name -} $named {list $name [dict get $options -threshold]}]]
        list [dict create kind det title "Detection error trade-off" series $named thresholds $thresholds]
    }

    # The range leaves out the far tails, and the scores of trials that had no speech.
    proc picture_histogram {named options} {
        each trials $named {
            set classes [det scores $trials]
            set ends [lmap scores $classes {
                set plain [mx select $scores [mx expr {abs($scores) < 1e29}]]
                if {0 in [mx size $plain]} continue
                mx quantile $plain {0.0005 0.9995}
            }]
            set range [axis {*}[extent $ends] 0 1 12]
            set series {}
            foreach name {targets impostors} scores $classes {
                set count [lindex [mx size $scores] 0]
                set bins [expr {max(12, min(100, int(2 * sqrt($count))))}]
                set counts [mx histogram $scores -bins $bins -low [dict get $range low] -high [dict get $range high]]
                set density [mx expr {[mx slice $counts -cols 2] / $count / ([mx at $counts 0 1] - [mx at $counts 0 0])}]
                dict set series "$count $name" [dict create x [mx slice $counts -cols {0 1}] y [mx tile $density 1 2] style line]
            }
            if {[dict get $options -threshold] ne ""} {
                set peak [lindex [extent [lmap {- one} $series {dict get $one y}]] 1]
                dict set series threshold [dict create x [lrepeat 2 [dict get $options -threshold]] y [list 0 $peak] style line]
            }
            dict create kind lines title Scores xlabel Score ylabel Density series $series
        }
    }

    proc picture_confusion {named options} {
        each trials $named {
            lassign [det confusion $trials] models counts
            dict create kind image title Confusions xlabel "Chosen model" ylabel "True model" zlabel Tests \
                matrix [mx transpose $counts] xlabels $models ylabels $models
        }
    }

    proc picture_components {named options} {
        each model $named {
            set means [chosen_columns [centres $model] $options]
            set names [lmap position [column_numbers [centres $model] $options] {string cat "Dimension " $position}]
            if {[llength $names] == 1} {
                set weights [mx ones [lindex [mx size $means] 0] 1]
                if {[kind_of $model] eq "gmm"} {
                    set weights [gmm get $model weights]
                }
                set means [mx join $means $weights -axis 1]
                lappend names Weight
            }
            set figure [dict create kind lines title Centroids xlabel [lindex $names 0] ylabel [lindex $names 1]]
            dict set figure series centroids [dict create x [mx slice $means -cols 0] y [mx slice $means -cols 1] style points]
            if {[kind_of $model] eq "gmm"} {
                dict set figure title "Mixture components"
                dict set figure series [dict create means [dict get $figure series centroids]]
                if {[lindex $names 1] ne "Weight"} {
                    dict set figure series "one standard deviation" \
                        [ellipses $model [column_numbers [centres $model] $options]]
                }
            }
            set figure
        }
    }

    proc centres {model} {
        if {[kind_of $model] eq "gmm"} {gmm get $model means} else {gvq get $model}
    }

    # A series that goes round each mean at one standard deviation, with a gap after each.
    proc ellipses {model dimensions} {
        lassign $dimensions i j
        set means [gmm get $model means]
        set vx [mx slice [gmm get $model variances] -cols $i]
        set vy [mx slice [gmm get $model variances] -cols $j]
        set shared 0
        if {[dict get [mess info $model] covariance] eq "full"} {
            set shared [mx slice [gmm get $model covariances] -rows $i:end:[lindex [mx size $means] 1] -cols $j]
        }
        set turn [mx transpose [mx join [mx linspace 0 6.2832 19] [mx expr NaN]]]
        dict create style outline x [mx expr {[mx slice $means -cols $i] + sqrt($vx) * cos($turn)}] \
            y [mx expr {[mx slice $means -cols $j] + $shared / sqrt($vx) * cos($turn) + sqrt(max(0, $vy - $shared ** 2 / $vx)) * sin($turn)}]
    }
}
