# The program's subcommands, which have no peer, on all cores. Each needs those before it.

if {$::race::only ne "*"} return

::race::use_cores all

proc once {work script} {
    append ::race::scripts $work " "
    puts [format "%-46s %9s" $work [::race::duration [expr {[lindex [uplevel 1 [list time $script]] 0] / 1e6}]]]
}

lassign [::speech::copy] folder files
foreach system {baseline proposed robust} {
    once "mess run, $system, all cores" {exec $mess run $folder -system $system -scores $scratch/$system.txt 2>@1}
}
foreach key [lrange [lsort [glob -nocomplain -directory $folder trials*]] 0 0] {
    once "mess eval" {exec $mess eval $scratch/robust.txt $key 2>@1}
    once "mess compare" {exec $mess compare $scratch/robust.txt $scratch/proposed.txt $key 2>@1}
}
once "mess sweep, 8 cut-offs" {
    exec $mess sweep $folder {cutoff {4 5 6 7 8 9 10 11}} -journal $scratch/journal 2>@1
}
once "mess train" {exec $mess train $folder -out $scratch/voices 2>@1}
set speech [form cut [mx join {*}[form read -files [lrange $files 0 9]]] -to 10]
form write $speech $scratch/voice.wav
foreach {subcommand operands} [list enroll [list ann $scratch/voice.wav -replace] verify [list ann $scratch/voice.wav] \
        identify [list $scratch/voice.wav] cohort [list $scratch/voice.wav -replace] speakers {}] {
    race "mess $subcommand[expr {$operands eq "" ? "" : ", 10 s"}]" {exec $mess $subcommand $scratch/voices {*}$operands 2>@1}
}
once "mess remove" {exec $mess remove $scratch/voices ann 2>@1}
race "mess shell, start and exit" {exec $mess shell << exit}

# Those that scripts call.
race "mess experiment, reading the lists" {[mess experiment $folder] destroy}
set budget [dict get [mess cache] budget]
mess cache -budget 0
race "mess analyse, 10 s" {mess analyse [list $scratch/voice.wav]}
mess cache -budget $budget
race "mess rows" -per [list [llength $files] line] {mess rows $folder/all.scp {id file}}
set result [mess compensation $folder]
race "mess table" {mess table $result}
race "mess csv" {mess csv $result $scratch/result.csv}
race "mess report" {mess report $result $scratch/result.html}
set bands [form fbank $speech]
race "mess plot, 10 s of audio" {mess plot $speech -out $scratch/plot.svg}
race "mess plot, 10 s of bands" {mess plot $bands -out $scratch/plot.svg}
if {$::race::all_shapes} {
    foreach study {compensation parameters cutoffs dynamics importance evaluation variability} {
        once "mess $study" {exec $mess $study $folder 2>@1}
    }
    # These take a sub-folder for each speaker, and get the background speakers.
    dict for {id utterance} [dict get [::mess::corpus::read $folder] train] {
        dict with utterance {}
        file mkdir $scratch/speakers/$speaker
        file link -hard $scratch/speakers/$speaker/[file tail [dict get $source -file]] [dict get $source -file]
    }
    foreach study {ldafilters projection} {
        once "mess $study" {exec $mess $study $scratch/speakers 2>@1}
    }
}
