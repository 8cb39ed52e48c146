# Every front end that the thesis studies (Fig. 5.7), with the defaults of its Table 4.1.

option mix         128    "components in each mixture"
option window      0.032  "seconds in a frame"
option divisions   24     "mel steps from 0 to 4000 Hz"
option low         200    "the lowest band centre, in Hz"
option high        3500   "the highest band centre, in Hz"
option preemphasis 0.97   "a in s(n) - a s(n-1)"
option channel     mean   "what removes the channel: none, mean or rasta"
option band        {0 50} "the modulation frequencies to keep, in Hz, with 50 dB stop bands"
option cutoff      10     "Hz, of the 101-tap low-pass in streams A and B"
option streams     C      "of A (low-passed), B (its delta), C (not low-passed) and D (its delta)"
option order       1      "of the deltas' polynomial"
option span        5      "frames that the polynomial spans"
option step        1      "keep every n-th frame"

analysis fbank -window @window -divisions @divisions -low @low -high @high -preemphasis @preemphasis

proc features {energies speech} {
    switch -- [option channel] {
        none    {set static $energies}
        mean    {set static [form meansub $energies]}
        rasta   {set static [form rasta $energies]}
        default {error "the option channel must be none, mean or rasta"}
    }
    if {[option band] ne {0 50}} {
        set static [form band $static [option band]]
    }
    set smooth $static
    if {[regexp {[AB]} [option streams]]} {
        set smooth [form filter $static [form design lowpass -cutoff [option cutoff]]]
    }
    set streams [lmap name [option streams] {
        set x [dict get [list A $smooth B $smooth C $static D $static] $name]
        if {$name in {B D}} {
            form delta $x -order [option order] -span [option span] x
        }
        set x
    }]
    return [seg select [form downsample [form append {*}$streams] [option step]] $speech]
}

reads features channel band cutoff streams order span step
