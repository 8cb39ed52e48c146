# Pictures of audio, features and filters.

namespace eval ::mess::plot {
    proc rate_of {x} {
        dict get [mess info $x] rate
    }

    proc chosen_columns {x options} {
        if {[dict get $options -cols] eq ""} {
            return $x
        }
        mx slice $x -cols [dict get $options -cols]
    }

    proc column_numbers {x options} {
        set all [mx transpose [mx range 0 [lindex [mx size $x] 1]]]
        lmap number [lindex [mx get [chosen_columns $all $options]] 0] {int $number}
    }

    # The entries of a figure whose x is the rows of a matrix.
    proc time_entries {x options} {
        set entries [dict create xlabel [expr {[rate_of $x] > 0 ? "Time (s)" : "Row"}]]
        if {[kind_of [dict get $options -speech]] ne "" || [dict get $options -speech] ne ""} {
            if {[rate_of $x] == 0} {
                ::mess::fail RATE "-speech needs a matrix that has a rate"
            }
            dict set entries speech [dict get $options -speech]
        }
        return $entries
    }

    proc last_time {x} {
        expr {([lindex [mx size $x] 0] - 1) / ([rate_of $x] > 0 ? [rate_of $x] : 1.0)}
    }

    # A long recording is analysed at only as many frames as the pixels can show.
    proc picture_spectrogram {named options} {
        each audio $named {
            set shift [max 0.005 [/ [last_time $audio] 3000]]
            set power [form spectrum $audio -window 0.025 -shift $shift -log 0]
            if {0 in [mx size $power]} {
                ::mess::fail EMPTY "the audio is shorter than a frame, so draw it with -as waveform"
            }
            set decibels [mx expr {10 * log10([pool_rows $power 600] + 1e-20)}]
            set peak [mx get [mx max $decibels -axis all]]
            dict merge [dict create kind image title Spectrogram ylabel "Frequency (Hz)" zlabel dB matrix $decibels \
                x [list 0.0125 [+ 0.0125 [last_time $power]]] y [list 0 [/ [rate_of $audio] 2]] \
                zlim [list [- $peak 70] $peak] speech [seg detect $audio]] [time_entries $audio $options]
        }
    }

    proc picture_waveform {named options} {
        each audio $named {
            dict merge [dict create kind lines title Waveform ylabel Amplitude series [list "" [trajectory $audio]] \
                speech [seg detect $audio]] [time_entries $audio $options]
        }
    }

    proc picture_image {named options} {
        each x $named {
            if {[kind_of $x] ne "mx"} {
                dict create kind image title Means xlabel Component ylabel Dimension \
                    matrix [chosen_columns [centres $x] $options] {*}[column_entries [centres $x] $options]
            } else {
                dict merge [dict create kind image title [join [mx size $x] " \u00d7 "] ylabel Column \
                    matrix [chosen_columns $x $options] x [list 0 [last_time $x]]] \
                    [column_entries $x $options] [time_entries $x $options]
            }
        }
    }

    # Chosen columns keep their own numbers.
    proc column_entries {x options} {
        if {[dict get $options -cols] ne ""} {
            dict create ylabels [column_numbers $x $options]
        }
    }

    # Of more than seven columns, it draws three unless -cols says which.
    proc picture_trajectories {named options} {
        set series {}
        foreach {name x} $named {
            set x [as_columns $x]
            set columns [column_numbers $x $options]
            if {[dict get $options -cols] eq "" && [llength $columns] > 7} {
                set columns [lmap quarter {1 2 3} {expr {$quarter * [llength $columns] / 4}}]
            }
            foreach position $columns {
                lappend series [series_name $name $x $position] [trajectory [mx slice $x -cols $position]]
            }
        }
        list [dict merge [dict create kind lines title Trajectories series $series] [time_entries $x $options]]
    }

    proc as_columns {x} {
        if {[lindex [mx size $x] 0] > 1} {
            return $x
        }
        mx rate [mx transpose $x] [rate_of $x]
    }

    proc series_name {name x position} {
        if {[lindex [mx size $x] 1] == 1} {
            return $name
        }
        string cat $name [expr {$name eq "" ? "" : ", "}] "column $position"
    }

    # A long column becomes the least and greatest values of 2,000 blocks.
    proc trajectory {x} {
        set last [last_time $x]
        set rows [lindex [mx size $x] 0]
        if {$rows > 20000} {
            set size [expr {($rows + 1999) / 2000}]
            set whole [expr {$rows / $size * $size}]
            set blocks [list [mx reshape [mx slice $x -rows 0:[- $whole 1]] -1 $size]]
            if {$whole < $rows} {
                lappend blocks [mx transpose [mx slice $x -rows $whole:end]]
            }
            set x [mx reshape [mx join {*}[mx join [mx min $blocks -axis 1] [mx max $blocks -axis 1] -axis 1]] -1 1]
        }
        dict create x [mx linspace 0 $last [lindex [mx size $x] 0]] y $x
    }

    proc picture_response {named options} {
        set series {}
        foreach {name taps} $named {
            set taps [as_columns $taps]
            foreach position [column_numbers $taps $options] {
                set gain [form response [mx slice $taps -cols $position] -part db -points 1001]
                lappend series [series_name $name $taps $position] \
                    [dict create x [mx slice $gain -cols 0] y [mx slice $gain -cols 1]]
            }
        }
        lassign [extent [lmap {- one} $series {dict get $one y}]] least peak
        set top [expr {5 * ceil($peak / 5 + 0.2)}]
        list [dict create kind lines title "Frequency response" xlabel "Frequency (Hz)" ylabel "Gain (dB)" \
            series $series ylim [list [max [- $top 85] [- $least 1]] $top]]
    }

    proc picture_impulse {named options} {
        set series {}
        foreach {name taps} $named {
            set taps [as_columns $taps]
            set length [lindex [mx size $taps] 0]
            set lags [mx expr {[mx range 0 $length] - floor(($length - 1) / 2)}]
            foreach position [column_numbers $taps $options] {
                lappend series [series_name $name $taps $position] [dict create x $lags y [mx slice $taps -cols $position]]
            }
        }
        list [dict create kind lines title "Impulse response" xlabel "Lag (frames)" ylabel Weight series $series]
    }
}
