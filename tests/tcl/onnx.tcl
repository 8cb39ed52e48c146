# Tiny networks in ONNX's format, which is protocol buffers with the field numbers of onnx.proto.

testConstraint net [expr {![catch {package require Net}]}]

namespace eval onnx {
    proc varint {n} {
        for {set bytes ""} {$n > 127} {set n [expr {$n >> 7}]} {
            append bytes [binary format c [expr {$n & 127 | 128}]]
        }
        append bytes [binary format c $n]
    }

    proc number {field n} {
        string cat [varint [expr {8 * $field}]] [varint $n]
    }

    proc bytes {field args} {
        set all [join $args ""]
        string cat [varint [expr {8 * $field + 2}]] [varint [string length $all]] $all
    }

    # A float tensor's name and shape. A size that is a word is free.
    proc value {field name shape} {
        set sizes [lmap size $shape {bytes 1 [if {[string is integer $size]} {number 1 $size} else {bytes 2 $size}]}]
        bytes $field [bytes 1 $name] [bytes 2 [bytes 1 [number 1 1] [bytes 2 {*}$sizes]]]
    }

    proc node {operator inputs output args} {
        bytes 1 {*}[lmap input $inputs {bytes 1 $input}] [bytes 2 $output] [bytes 4 $operator] {*}$args
    }

    proc integer {name value} {
        bytes 5 [bytes 1 $name] [number 3 $value] [number 20 2]
    }

    proc integers {name values} {
        bytes 5 [bytes 1 $name] {*}[lmap value $values {number 8 $value}] [number 20 7]
    }

    proc model {name nodes input args} {
        scratch $name [number 1 7][bytes 8 [number 2 13]][bytes 7 $nodes [bytes 2 tiny] [value 11 feats $input] {*}$args][bytes 14 \
            [bytes 1 framework] [bytes 2 test]]
    }

    proc mean_of_frames {from cols} {
        string cat [node ReduceMean $from embs [integers axes 1] [integer keepdims 0]] [value 12 embs [list batch $cols]]
    }

    # A scratch file whose network gives the mean over the frames x of |x W|. The options make faulty ones.
    proc network {name weights args} {
        lassign [mx size $weights] rows cols
        set options [dict merge [list -input [list batch frames $rows] -pools 1 -location ""] $args]
        set data [bytes 9 [binary format r* [concat {*}[mx get $weights]]]]
        if {[dict get $options -location] ne ""} {
            set data [bytes 13 [bytes 1 location] [bytes 2 [dict get $options -location]]][number 14 1]
        }
        set last [node Identity sizes embs][value 12 embs [list batch frames $cols]]
        if {[dict get $options -pools]} {
            set last [mean_of_frames sizes $cols]
        }
        model $name [node MatMul {feats W} product][node Abs product sizes]$last [dict get $options -input] \
            [bytes 5 [number 1 $rows] [number 1 $cols] [number 2 1] [bytes 8 W] $data]
    }

    # With seeded random weights, for 80 bands.
    proc speaker_network {name {seed 1}} {
        network $name [mx random 80 48 -seed $seed -distribution normal]
    }
}
