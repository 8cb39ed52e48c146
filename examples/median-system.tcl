# The proposed system, with a moving median in place of its low-pass filter.
#
# usage: mess run CORPUS -system median-system.tcl -set "span 7"

option span 5 "frames in the median's window"

proc features {energies speech} {
    set smooth [form median [form meansub $energies] -span [option span]]
    set both   [form append $smooth [form delta $smooth]]
    return [seg select [form downsample $both 4] $speech]
}
