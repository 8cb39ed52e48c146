source [file join [file dirname [info script]] .. tcl sphere.tcl]

set values {0 3 9 20 14 -2 -30 -41 -17 5 0 0 0 0 0 0 0 0 7 60 -60}
foreach name {a.wav a.aiff a.au a.sph} {
    form write [form decode [wav $values]] $name
}
form write [form decode [wav $values]] ulaw.wav -encoding ulaw
seed [wav {1 2 3 4} 2]
seed [sphere {sample_n_bytes 1 sample_coding ulaw channel_count 2} abcdef 192]
foreach options {{} {-version 1 -shifts {0 2}} {-type 8} {-type 0 -shifts {1 0}} {-predictors {{lpc 30 -9 2}}}} {
    set file [shorten::file [list $values [lreverse $values]] -block 4 {*}$options]
    # A short header leaves more of the mutations to the stream.
    seed [string replace [string replace $file 224 1023] 8 14 "    224"]
}
