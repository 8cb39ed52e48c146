# The temporal filters of the thesis's chapter 5, in front of any system.

namespace eval ::mess::modulation {
    variable filter {
        option modulations {0 50} "the modulation frequencies to keep, in Hz"
        option filters     {}     "of MS, RASTA and LP10, in turn"

        proc filter {energies speech} {
            set x [inherited $energies $speech]
            foreach name [option filters] {
                set x [switch -- $name {
                    MS    {form meansub $x}
                    RASTA {form rasta $x}
                    LP10  {form filter $x [form design lowpass -cutoff 10]}
                }]
            }
            return [form band $x [option modulations]]
        }
    }

    # A study's options, with that filter as its -script. The thesis system then needs none of its own.
    proc with_filter {options} {
        variable filter
        if {[dict get $options -system] eq "thesis"} {
            dict set options -set [dict merge {channel none} [dict get $options -set]]
        }
        dict replace $options -script $filter
    }
}
