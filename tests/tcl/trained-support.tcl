# What the tests of trained systems share.

source [file join [file dirname [info script]] support.tcl]
collect_warnings

# Synthetic background speakers, with one clean recording each. Those from 30 on are free to enrol.
set work [file dirname [scratch work/README]]
set plain $work/plain
for {set s 0} {$s < 24} {incr s} {
    form write [talker $s 0 14] [scratch work/plain/s$s/0.wav]
}

proc copy_of {folder} {
    file copy $folder [set copy $::work/system[incr ::copies]]
    return $copy
}

proc llr {folder name file} {
    dict get [mess verify $folder $name $file] llr
}

proc decision {folder name file} {
    dict get [mess verify $folder $name $file] decision
}

proc category {script} {
    lindex [split [uplevel 1 [list failure $script]] :] 0
}

# The warnings that the script gives.
proc warned {script} {
    set ::warnings {}
    uplevel 1 $script
    return $::warnings
}

# The path of everything below the folder, hidden or not.
proc below {folder} {
    concat {*}[lmap path [lsort [glob -nocomplain -directory $folder * {.[a-z]*}]] {list $path {*}[below $path]}]
}

# The different permissions of speakers/ and of what is in it.
proc permissions {folder} {
    lsort -unique [lmap path [list $folder/speakers {*}[below $folder/speakers]] {
        string range [file attributes $path -permissions] end-2 end
    }]
}

# A synthetic tune, which the energy detector takes for speech.
proc tune {} {
    set seconds [mx expr {[mx range 0 80000 -rate 8000] / 8000}]
    set phase [mx expr {2 * pi * cumsum(220 * 2 ** (floor(3 * $seconds) * 7 % 12 / 12)) / 8000}]
    set notes [mx expr {(sin($phase) + sin(2 * $phase) + sin(3 * $phase)) * exp(-3 * (3 * $seconds % 1)) / 5}]
    form write [form mix $notes -snr 40] [set file [scratch tune.wav]]
    return $file
}
