# The system for changing handsets: supervectors of normalised cepstra, cleared of the ways in which
# one speaker's recordings differ, compared by cosine, ZT-normalised and calibrated.

option mix       128 "components in the background model"
option copies    2   "simulated copies of the background data"
option relevance 4   "frames that each background mean is worth"
option rank      300 "nuisance directions to shrink"
option cohort    500 "the most background utterances that scores are normalised against"
option prior     8   "imaginary cohort scores that steady the real ones"
option few       40  "with fewer background speakers, the frames' likelihood ratio is added to the score"

# Bands of equal width resolve the upper formants, which tell speakers apart and mel bands blur.
analysis mfcc -window 0.02 -warp linear -bands 32 -low 20 -high 4000 -count 22
squeeze -ends 1
augment @copies
calibrate
embedding embeddings

wideband {
    option mix 256
    option relevance 1
    rate 16000
    analysis mfcc -window 0.016 -bands 40 -low 20 -high 7600 -count 24
    augment @copies -handset none -codec none -loss 0 -reverb 0.4 -snr 15
}

proc features {cepstra speech} {
    set kept [seg smooth $speech -before 0.1 -after 0.1]
    return [form meansub [seg select [form append $cepstra [form delta $cepstra]] $kept] -variance 1]
}

proc supervectors {ubm data} {
    return [gmm supervector $ubm [gmm baumwelch $ubm $data] -relevance [option relevance]]
}

proc train {data speakers} {
    set versions [expr {1 + [option copies]}]
    # With no rate, a model of some of the frames accepts all of them.
    set some     [mx rate [form downsample $data [expr {2 * $versions}]] 0]
    set ubm      [gmm train $some -mix [option mix]]
    set vectors  [supervectors $ubm $data]
    set nap      [lda nap $vectors -classes $speakers -rank [option rank] -soft 1 -passes 0]

    # The cohort is spread over the originals, which come first.
    set originals [expr {max(1, [llength $data] / $versions)}]
    set step      [expr {1 + ($originals - 1) / max(1, [option cohort])}]
    for {set i 0} {$i < $originals} {incr i $step} {
        lappend cohort [lindex $vectors $i]
        lappend owners [lsearch -exact $speakers [lindex $speakers $i]]
    }
    set cohort [lda project $nap $cohort]
    set owners [mx new $owners]
    # ZT-norm keeps impostors' scores alike at any duration, so one calibration fits all.
    set both   [mx expr {$owners == [mx transpose $owners] ? -Inf : [lda cosine $cohort $cohort]}]
    # A few speakers show too little of what is nuisance, and the likelihood ratio needs none of that.
    set weight [expr {max(0, 5 - 5.0 * [llength [lsort -unique $speakers]] / max(1, [option few]))}]
    return [dict create ubm $ubm nap $nap cohort $cohort both $both weight $weight]
}

proc enroll {background data} {
    dict with background {}
    set vector [lda project $nap [supervectors $ubm [mx join {*}$data]]]
    return [list $vector [lda cosine $cohort $vector] [if {$weight > 0} {gmm adapt $ubm $data -update means -confidence [option relevance]}]]
}

# All that scoring needs of a test, whichever the models.
proc embeddings {background tests} {
    dict with background {}
    set vectors [lda project $nap [supervectors $ubm $tests]]
    set t       [lda cosine $vectors $cohort]
    set row     -1
    return [lmap x $tests {
        list {*}[mx slice [list $vectors $t] -rows [incr row]] \
            [if {$weight > 0} {mx rate [form downsample $x [expr {1 + [lindex [mx size $x] 0] / 3000}]] 0}]
    }]
}

proc score {background models tests} {
    dict with background {}
    set scores [lda cosine [parts $tests 0] [parts $models 0]]
    # Strangers' cosines scatter by a few hundredths around 0, which a tiny cohort cannot show.
    set scores [det ztnorm $scores [form append {*}[parts $models 1]] [mx join {*}[parts $tests 1]] $both -prior [option prior] -spread 0.03]
    if {$weight > 0} {
        set scores [mx expr {$scores + $weight * [mx new [gmm score $ubm [parts $models 2] -each [parts $tests 2]]]}]
    }
    return [mx get $scores]
}

proc parts {values index} {
    return [lmap value $values {lindex $value $index}]
}

reads features
reads train  mix copies relevance rank cohort few
reads enroll relevance
reads embeddings relevance
reads score  prior
