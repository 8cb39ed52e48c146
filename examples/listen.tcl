# Hear what a temporal filter keeps and what it removes.
#
# usage: tclsh8.6 listen.tcl FOLDER AUDIO...
#
# For each recording and filter, writes NAME-FILTER.wav and NAME-FILTER-removed.wav into the folder.
# A part that has lost the mean log energies gets them back, or it would have no level or colour.

package require Mess

set files [lassign $argv folder]
set names [lmap file $files {file rootname [file tail $file]}]
if {[llength [lsort -unique $names]] < [llength $names]} {
    error "two recordings have one name, so their outputs would replace each other: give each a folder of its own"
}
file mkdir $folder

foreach file $files name $names {
    set audio    [form read $file -rate 8000]
    set energies [form fbank $audio]
    set mean     [mx mean $energies]
    set moving   [form meansub $energies]

    foreach {filter kept} [list \
        lowpass-10 [form filter $moving [form design lowpass -cutoff 10]] \
        lowpass-2  [form filter $moving [form design lowpass -cutoff 2]] \
        rasta      [form rasta $moving]] {

        foreach {suffix part} [list "" $kept -removed [mx sub $moving $kept]] {
            set heard [form resynthesise $audio [mx add $part $mean]]
            set path  [file join $folder $name-$filter$suffix.wav]
            form write [mx expr {0.9 * $heard / max(max(abs($heard)), 1e-9)}] $path
            puts $path
        }
    }
}
