# A system of your own: RASTA in place of mean subtraction. The other stages stay the baseline's.
#
# usage: mess run CORPUS -system rasta-system.tcl -set "pole 0.98"

option pole 0.94 "RASTA's feedback coefficient"

proc features {energies speech} {
    set static [form rasta $energies -pole [option pole]]
    return [seg select [form append $static [form delta $static]] $speech]
}
