# The system that the thesis proposes (5.5): the baseline's features, low-pass filtered and kept at
# a quarter of the frame rate.

option cutoff 10 "the low-pass cut-off, in Hz"
option step   4  "keep every n-th frame"

proc features {energies speech} {
    set taps   [form design lowpass -cutoff [option cutoff] -rate 100]
    set smooth [form filter [form meansub $energies] $taps]
    set deltas [form filter $smooth [form polynomial] -step [option step]]
    return [seg select [form append [form downsample $smooth [option step]] $deltas] $speech]
}

reads features cutoff step
