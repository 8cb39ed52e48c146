# Embeddings made elsewhere, through WCCN, LDA, length normalisation and PLDA. Give a .npy matrix with
# a row for each utterance, and a text file with a line for each row's speaker; with neither, both are
# synthetic. Every other speaker trains the back end. The rest enrol with their first row, and are
# tested with the others.
#
# usage: tclsh8.6 embeddings.tcl

package require Mess

if {[llength $argv]} {
    set vectors  [mx read [lindex $argv 0]]
    set speakers [concat {*}[mess rows [lindex $argv 1] speaker]]
} else {
    set voices   [mx tile [mx random 200 32 -distribution normal -seed 1] 5 1]
    set channels [mx prod [mx random 1000 4 -distribution normal -seed 2] [mx random 4 32 -distribution normal -seed 3]]
    set vectors  [mx expr {$voices + $channels + [mx random 1000 32 -distribution normal -seed 4]}]
    set speakers [concat {*}[lrepeat 5 [mx get [mx range 0 200]]]]
}
if {[llength $speakers] != [lindex [mx size $vectors] 0]} {
    error "there are [llength $speakers] speakers for [lindex [mx size $vectors] 0] rows"
}

# For each part, a dict from its row numbers to their speakers.
set places {}
set row -1
foreach speaker $speakers {
    set part test
    if {![dict exists $places $speaker]} {
        dict set places $speaker [dict size $places]
        set part enroll
    }
    dict set rows([expr {[dict get $places $speaker] % 2 ? $part : "train"}]) [incr row] $speaker
}
foreach part {train enroll test} {
    set x($part)     [mx slice $vectors -rows [dict keys $rows($part)]]
    set names($part) [dict values $rows($part)]
}

set wccn [lda wccn $x(train) -classes $names(train)]
set lda  [lda train [lda apply $wccn $x(train)] -classes $names(train)]
foreach part {train enroll test} {
    set y($part) [lda normalise [lda apply $lda [lda apply $wccn $x($part)]]]
}
set plda [lda plda $y(train) -classes $names(train)]

set owners [mx new [lmap name $names(test) {dict get $places $name}]]
set models [mx new [list [lmap name $names(enroll) {dict get $places $name}]]]
foreach {method scores} [list cosine [lda cosine $x(test) $x(enroll)] \
        PLDA [lda score $plda $y(enroll) $y(test) -classes $names(enroll)]] {
    set trials [det new [mx select $scores [mx expr {$owners == $models}]] \
        [mx select $scores [mx expr {$owners != $models}]]]
    puts [format "%-6s EER %.1f%%" $method [expr {100 * [det eer $trials]}]]
}
