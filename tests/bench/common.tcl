# What the benchmarks share.

set auto_path [linsert $auto_path 0 [file join [file dirname [info script]] .. .. build lib tcltk]]
package require Mess
::mess::load_library

proc read_text {file} {
    set channel [open $file]
    try {read $channel} finally {close $channel}
}

proc write_text {file text} {
    set channel [open $file w]
    try {puts $channel $text} finally {close $channel}
}

# A dict from utterance id to file.
proc audio_of {corpus part} {
    ::mess::library pairs [file join $corpus $part wav.scp] "utterance file" -spaces 1
}
