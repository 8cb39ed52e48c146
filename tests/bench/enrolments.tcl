# Which recordings a trained system refuses, and how it treats one person alone and a growing number.
# Exits with 1 if a limit is missed.
#
#     tclsh8.6 tests/bench/enrolments.tcl SYSTEM SCENES TELEPHONE SPEECH
#
# SCENES is as for scenes.tcl, and TELEPHONE is the telephone benchmark. SPEECH has the sounds/ and the
# targets/ that they were made from, and enroll.txt.

source [file join [file dirname [info script]] common.tcl]
source [file join [file dirname [info script]] trials.tcl]
lassign $argv trained scenes telephone speech
set failed 0

# Prints what was tallied under that name. It must be from `least` to `most` percent.
proc row {label what {least 0} {most 100}} {
    set count [format "%5d of %5d" $::happened($what) $::trials($what)]
    set share [percent $what]
    set missed [expr {$share < $least || $share > $most}]
    set ::failed [expr {$::failed || $missed}]
    puts [format "%-62s %s, %5.1f%%%s" $label $count $share [expr {$missed ? "  MISSES $least to $most" : ""}]]
}

proc is_refused {category args} {
    try {mess enroll {*}$args} trap [list MESS $category] {} {return 1}
    return 0
}

proc written {audio} {
    form write [mx expr {0.7 * $audio / max(abs($audio))}] [set file $::work/[incr ::files].wav]
    return $file
}

proc accepts {system name file} {
    expr {[dict get [mess verify $system $name $file] decision] eq "accept"}
}

# The speaker's name starts that of each of their files.
proc speaker_of {file} {
    lindex [split [file tail $file] -] 0
}

set chapters [lmap {name chapter} [::mess::library pairs $speech/enroll.txt "speaker chapter"] {
    string cat $speech/targets/$name/$chapter.ogg
}]
set system [system_with {}]

foreach file [lsort [glob -directory $speech sounds/*/*.ogg]] {
    set sound [form read $file -rate 8000]
    set seconds [expr {[lindex [mx size $sound] 0] / 8000}]
    set looped [mx join {*}[lrepeat [expr {$seconds < 20 ? 20 / max($seconds, 1) + 1 : 1}] $sound]]
    for {set from 0} {$from == 0 || $from + 20 <= $seconds} {incr from 5} {
        set stretch [form cut $looped -from $from -to [expr {$from + 20}]]
        tally [expr {$seconds < 20 ? "noises" : "music"}] [is_refused EMPTY $system sound [set alone [written $stretch]] -replace]
        set talk [form cut [form read [lindex $chapters [expr {[incr turn] % [llength $chapters]}]]] -to 20]
        mess enroll $system person [written [form mix $talk -noise $stretch -snr 15]] -replace
        tally behind [accepts $system person $alone]
    }
}
row "Noises refused as enrolments" noises 90
row "Music refused as enrolments" music 90
row "Sounds accepted as the person who enrolled over them" behind 0 0

set recordings [dict create telephone [glob -directory $telephone wav/*.wav]]
foreach scene [lsort [glob -directory $scenes -types d *]] {
    dict set recordings [file tail $scene] [glob -directory $scene enroll/*.wav strangers/*.wav test/*/*.wav]
}
::mess::verifier::with verifier $trained {} {
    dict for {name all} $recordings {
        foreach heard [::mess::verifier::listen $verifier $all] {
            tally speech [dict get $heard noise]
        }
        row "Speech taken for another sound: $name" speech 0 1
    }
}

# Each addition is tried on a copy of the speaker, alone or among nineteen others.
proc try_additions {label enrolments additions} {
    set system [system_with {}]
    dict for {name file} $enrolments {
        mess enroll $system $name $file
        dict set homes $name [::mess::store::home $system $name]
    }
    set names [dict keys $homes]
    foreach company {alone {among others}} {
        foreach {name file} $additions {
            set other [lindex $names [expr {([lsearch -exact $names $name] + 1 + [incr turn] % 19) % [llength $names]}]]
            set near [lrange [concat $names $names] [set place [lsearch -exact $names $name]] $place+19]
            foreach what {own other's} claim [list $name $other] {
                set copy [system_with [dict filter $homes key {*}[expr {$company eq "alone" ? [list $claim] : $near}]]]
                tally $what [is_refused VALUE $copy $claim $file]
                file delete -force $copy
            }
        }
        row "Own speech refused, $label, $company" own 0 2
        row "Another's speech refused, $label, $company" other's
    }
}

set enrolments [concat {*}[lmap file [dict values [audio_of $telephone enroll]] {list [speaker_of $file] $file}]]
foreach seconds {10 30} {
    try_additions "$seconds s on another handset" $enrolments [concat {*}[lmap name [dict keys $enrolments] {
        concat {*}[lmap file [lsort [glob -nocomplain $telephone/wav/$name-*-mismatched-${seconds}s-\[01\].wav]] {list $name $file}]
    }]]
}
foreach scene {clean room} {
    set people [concat {*}[lmap file [lsort [glob $scenes/$scene/enroll/*.wav]] {list [file rootname [file tail $file]] $file}]]
    try_additions "scene $scene" $people [concat {*}[lmap name [dict keys $people] {
        concat {*}[lmap file [lsort [glob $scenes/$scene/test/$name/*.wav]] {list $name $file}]
    }]]
}

# The room is simulated.
foreach {label channel} {{as recorded} {} {in a room} {-handset none -reverb 0.5 -direct 3 -snr 25 -noise pink}} {
    foreach file $chapters {
        set audio [form cut [form read $file] -to 70]
        if {[lindex [mx size $audio] 0] < 70 * 8000} continue
        if {[llength $channel]} {
            set audio [form channel $audio {*}$channel]
        }
        mess enroll [set system [system_with {}]] owner [written [form cut $audio -to 60]]
        tally sitting [accepts $system owner [written [form cut $audio -from 60]]]
        file delete -force $system
    }
    row "Alone, 60 s, and 10 s of the same sitting accepted: $label" sitting 50
}

# The people who are not among the fifty are the strangers.
set system [system_with {}]
set strangers [concat {*}[lmap name [lrange [dict keys $enrolments] 50 end] {glob $telephone/wav/$name-*-matched-10s-\[012\].wav}]]
foreach {name file} [lrange $enrolments 0 99] {
    mess enroll $system $name $file
    lappend owners [lindex [lsort [glob $telephone/wav/$name-*-matched-10s-*.wav]] 0]
    if {[llength $owners] ni {1 10 50}} continue
    foreach what {strangers owners} {
        foreach file [set $what] {
            tally $what [expr {[dict get [mess identify $system $file] speaker] ne "unknown"}]
        }
    }
    row "Identify among [llength $owners] on the telephone: strangers named" strangers 0 3
    row "Identify among [llength $owners] on the telephone: owners named" owners
}
finish $failed
