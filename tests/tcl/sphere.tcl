# Makes SPHERE files, and the shorten streams that they may hold.

# The fields replace those of 16-bit mono at 8 kHz; an empty one is left out.
proc sphere {fields body {size 1024}} {
    set text [format "NIST_1A\n%7d\n" $size]
    dict for {name value} [dict merge {
        channel_count 1 sample_rate 8000 sample_n_bytes 2 sample_byte_format 01
    } $fields] {
        if {$value eq ""} continue
        set is_number [expr {[string is digit $value] && $name ne "sample_byte_format"}]
        append text "$name [expr {$is_number ? "-i" : "-s[string length $value]"}] $value\n"
    }
    binary format A${size}a* "${text}end_head\n" $body
}

# G.711's value of a mu-law code, in 16 bits.
proc from_ulaw {code} {
    expr {($code & 128 ? 1 : -1) * (((~$code & 15) * 8 + 132 << (~$code >> 4 & 7)) - 132)}
}

namespace eval shorten {
    proc rice {value low} {
        string cat [string repeat 0 [expr {$value >> $low}]] 1 [string range [format %064llb $value] 64-$low end]
    }

    proc signed {value low} {
        rice [expr {$value < 0 ? ~$value << 1 | 1 : $value << 1}] [expr {$low + 1}]
    }

    proc long {value} {
        set low [string length [format %b $value]]
        string cat [rice $low 2] [rice $value $low]
    }

    # Rounds towards zero, after adding a half from version 2 on.
    proc mean {values version} {
        set count [llength $values]
        expr {$count ? int(double([tcl::mathop::+ {*}$values] + ($version > 1 ? $count / 2 : 0)) / $count) : 0}
    }

    # `channels` has a list of the stream's own values for each channel. Block after block takes the
    # next of the -predictors: 0 to 3, or a list of "lpc" and weights. Round after round takes the next of
    # the -shifts. -low fixes the Rice parameter.
    proc stream {channels args} {
        dict for {name value} [dict merge {
            -type 5 -version 2 -block 256 -means 4 -predictors {1 2 0 3} -shifts 0 -low ""
        } $args] {
            set [string range $name 1 end] $value
        }
        set bits [join [lmap value [list $type [llength $channels] $block 8 $means 0] {long $value}] ""]
        set pasts [lrepeat [llength $channels] [lrepeat 8 0]]
        set recents [lrepeat [llength $channels] [lrepeat $means 0]]
        lassign {0 -1 -1} shift round blocks
        for {set first 0} {$first < [llength [lindex $channels 0]]} {incr first $block} {
            set left [expr {[llength [lindex $channels 0]] - $first}]
            if {$left < $block} {
                append bits [rice 5 2] [long [set block $left]]
            }
            set next [lindex $shifts [expr {[incr round] % [llength $shifts]}]]
            if {$next != $shift} {
                append bits [rice 6 2] [rice [set shift $next] 2]
            }
            for {set c 0} {$c < [llength $channels]} {incr c} {
                set x [lrange [lindex $channels $c] $first $first+[expr {$block - 1}]]
                set kept [expr {$version > 1 ? $shift : 0}]
                set offset [expr {[mean [lindex $recents $c] $version] >> $kept}]
                append bits [block $x [lindex $pasts $c] $offset $version $low \
                    [lindex $predictors [expr {[incr blocks] % [llength $predictors]}]]]
                lset pasts $c [lrange [concat [lindex $pasts $c] $x] end-7 end]
                lset recents $c [lrange [concat [lindex $recents $c] [expr {[mean $x $version] << $kept}]] 1 end]
            }
        }
        append bits [rice 4 2]
        binary format a4cB* ajkg $version $bits[string repeat 0 [expr {-[string length $bits] % 32}]]
    }

    proc block {x past offset version low predictor} {
        if {[lsort -unique $x] eq "0"} {
            return [rice 8 2]
        }
        set is_lpc [expr {[lindex $predictor 0] eq "lpc"}]
        set weights [expr {$is_lpc ? [lrange $predictor 1 end] : [lindex {{} 1 {2 -1} {3 -3 1}} $predictor]}]
        set centre [expr {$is_lpc || $predictor == 0 ? $offset : 0}]
        set size 0
        set residuals [lmap value $x {
            set sum 0
            set back -1
            foreach weight $weights {
                incr sum [expr {$weight * ([lindex $past end-[incr back]] - $centre)}]
            }
            lappend past $value
            set residual [expr {$value - $centre - ($is_lpc ? $sum + ($version > 1 ? 32 : 0) >> 5 : $sum)}]
            incr size [expr {abs($residual)}]
            set residual
        }]
        if {$low eq ""} {
            set low [expr {int(log(1 + $size / [llength $x]) / log(2))}]
        }
        set bits [rice [expr {$is_lpc ? 7 : $predictor}] 2][rice $low 3]
        if {$is_lpc} {
            append bits [rice [llength $weights] 2] {*}[lmap weight $weights {signed $weight 5}]
        }
        append bits "" {*}[lmap residual $residuals {signed $residual $low}]
    }

    # A whole file. Types 0 and 8 are mu-law.
    proc file {channels args} {
        set is_ulaw [expr {[dict get [dict merge {-type 5} $args] -type] in {0 8}}]
        sphere [dict create channel_count [llength $channels] sample_count [llength [lindex $channels 0]] \
            sample_n_bytes [expr {2 - $is_ulaw}] \
            sample_coding [expr {$is_ulaw ? "ulaw" : "pcm"}],embedded-shorten-v2.00] [stream $channels {*}$args]
    }
}
