# Reads other tools' audio files, and fails unless every sample is the right one.
# usage: tclsh8.6 audio.tcl FOLDER
# Every file in the folder's wav/ and sphere/ is compared with what Python's soundfile reads, and
# each NAME_shn.sph of sph2pipe's tests, in sphere/shorten/, with NAME.wav.

source [file join [file dirname [info script]] common.tcl]

if {$argc != 1} {
    puts stderr "usage: audio.tcl FOLDER"
    exit 2
}
lassign $argv folder

# A column for each channel.
proc by_soundfile {file} {
    close [file tempfile copy samples.npy]
    try {
        exec /usr/bin/python3 -c {import sys, numpy, soundfile
numpy.save(sys.argv[2], soundfile.read(sys.argv[1], dtype="float32", always_2d=True)[0])} $file $copy
        mx read $copy
    } finally {
        file delete $copy
    }
}

set status 0
foreach file [lsort [glob -directory $folder wav/*.wav sphere/*.sph sphere/shorten/*.sph]] {
    set expected [by_soundfile [regsub {_shn\.sph$} $file .wav]]
    lassign [mx size $expected] samples channels
    set verdict "the same"
    for {set c 0} {$c < $channels} {incr c} {
        if {[mx get [form read $file -channel [expr {$c + 1}]]] ne [mx get [mx slice $expected -cols $c]]} {
            set verdict "DIFFERENT in channel [expr {$c + 1}]"
            set status 1
        }
    }
    puts [format "%-46s %6d x %d  %s" [file tail $file] $samples $channels $verdict]
}
exit $status
