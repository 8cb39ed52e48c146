# Time and peak memory of "mess run" and "mess train" as a corpus grows. Exits with 1 if a run passes the budget.
# usage: scale.tcl CORPUS SCRATCH ?-systems list? ?-trained list? ?-scales list? ?-memory size?
#
# At scale k, CORPUS (Kaldi data directories) is copied k times under new names, with 100 k models,
# and each test meets up to 211 of them: on the benchmark, 10 million trials at scale 10. The speech
# repeats, so this shows time and memory, and nothing of accuracy. SCRATCH keeps the copies.

source [file join [file dirname [info script]] common.tcl]

set models_per_scale 100
set models_per_test 211
set program [file join $::mess::home .. .. .. bin mess]

proc speakers_of {corpus part} {
    ::mess::library pairs [file join $corpus $part utt2spk] "utterance speaker"
}

# A real copy, which no cache can take for the original.
proc copy_of {file copy id} {
    set path [file join $::scratch wav $copy $id[file extension $file]]
    if {![file exists $path]} {
        file mkdir [file dirname $path]
        file copy $file $path
    }
    return $path
}

# Writes that many copies of a part, less the speakers after the first `most`. Returns a dict from
# each speaker to their utterances.
proc enlarge {folder part copies {most Inf}} {
    set speakers [speakers_of $::corpus $part]
    set utterances {}
    for {set copy 0} {$copy < $copies} {incr copy} {
        dict for {id file} [audio_of $::corpus $part] {
            set speaker c$copy-[dict get $speakers $id]
            if {![dict exists $utterances $speaker] && [dict size $utterances] >= $most} continue
            dict lappend utterances $speaker c$copy-$id
            lappend scp "c$copy-$id [copy_of $file $copy $id]"
            lappend utt2spk "c$copy-$id $speaker"
        }
    }
    file mkdir $folder/$part
    write_text $folder/$part/wav.scp [join $scp \n]
    write_text $folder/$part/utt2spk [join $utt2spk \n]
    return $utterances
}

# A speaker's tests meet their own model, and others at even steps from it.
proc write_trials {file models tests} {
    set count [llength $models]
    set met [expr {min($::models_per_test, $count)}]
    set channel [open $file.new w]
    dict for {speaker ids} $tests {
        set own [lsearch -exact $models $speaker]
        set others {}
        for {set i 1} {$i < $met} {incr i} {
            lappend others [lindex $models [expr {($own + $i * $count / $met) % $count}]]
        }
        foreach id $ids {
            puts $channel "$speaker $id target\n[join $others " $id nontarget\n"] $id nontarget"
        }
    }
    close $channel
    file rename $file.new $file
}

proc write_sexes {file models} {
    set sexes [::mess::library pairs [file join $::corpus enroll spk2gender] "speaker sex"]
    write_text $file [join [lmap model $models {list $model [dict get $sexes [regsub {^c\d+-} $model ""]]}] \n]
}

proc build {scale} {
    set folder [file join $::scratch x$scale]
    if {![file exists $folder/trials]} {
        set enrolled [llength [lsort -unique [dict values [speakers_of $::corpus enroll]]]]
        set count [expr {max($::models_per_scale, $enrolled) * $scale}]
        enlarge $folder train $scale
        set models [dict keys [enlarge $folder enroll [expr {$count / $enrolled + 1}] $count]]
        if {[file exists $::corpus/enroll/spk2gender]} {
            write_sexes $folder/enroll/spk2gender $models
        }
        write_trials $folder/trials $models [enlarge $folder test $scale]
    }
    return $folder
}

proc hours_in {folder parts} {
    set files [concat {*}[lmap part $parts {dict values [audio_of $folder $part]}]]
    expr {[tcl::mathop::+ {*}[lmap facts [form info -files $files] {dict get $facts seconds}]] / 3600}
}

# Returns the seconds of wall time and of CPU time, and the peak resident bytes.
proc measure {args} {
    set log [file join $::scratch time]
    exec -ignorestderr /usr/bin/time -o $log -f "%e %U %S %M" $::program {*}$args
    lassign [read_text $log] wall user system kilobytes
    list $wall [expr {$user + $system}] [expr {$kilobytes * 1024}]
}

if {[llength $argv] < 2} {
    puts stderr "usage: scale.tcl CORPUS SCRATCH ?-systems list? ?-trained list? ?-scales list? ?-memory size?"
    exit 2
}
set options [dict merge {-systems {baseline proposed robust} -trained robust -scales {1 3 10} -memory 2G} [lassign $argv corpus scratch]]
set scratch [file normalize $scratch]
set budget [dict get [mess memory [dict get $options -memory]] budget]
mess memory default

puts "The speech repeats. Each CPU time is the whole run's. The budget is [expr {$budget >> 20}] MiB."
puts [format "%-14s %5s %6s %6s %9s %7s %7s %11s %9s" \
    work scale hours models trials "wall s" "CPU s" "CPU s/hour" "peak MiB"]
set status 0

proc row {work scale hours models trials words} {
    lassign [measure {*}$words -memory $::budget] wall cpu peak
    puts [format "%-14s %5d %6.1f %6s %9s %7.1f %7.1f %11.2f %9d%s" $work $scale $hours $models $trials \
        $wall $cpu [expr {$cpu / $hours}] [expr {$peak >> 20}] [expr {$peak > $::budget ? "  OVER BUDGET" : ""}]]
    set ::status [expr {$::status || $peak > $::budget}]
}

foreach scale [dict get $options -scales] {
    set folder [build $scale]
    set hours [hours_in $folder {train enroll test}]
    set facts [mess info [det key $folder/trials]]
    set trials [expr {[dict get $facts targets] + [dict get $facts impostors]}]
    foreach system [dict get $options -systems] {
        row "run [file tail $system]" $scale $hours [dict get $facts models] $trials \
            [list run $folder -system $system -scores $scratch/scores]
    }
    foreach system [dict get $options -trained] {
        row "train [file tail $system]" $scale [hours_in $folder train] - - \
            [list train $folder -system $system -out $scratch/trained]
    }
}
exit $status
