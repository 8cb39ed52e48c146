# A pretrained speaker network with the toolkit's own back end: its embeddings are centred, cleared of the
# ways in which one speaker's recordings differ, compared by cosine or PLDA, and calibrated.

package require Net

option model   ""     "an ONNX file of WeSpeaker, 3D-Speaker or sherpa-onnx, or a name that \"mess network\" knows"
option margin  1      "seconds of a pause that are kept on each side of speech"
option copies  1      "simulated copies of the background data"
option rank    40     "nuisance directions to shrink; with 1 embeddings are only centred, and with 0 not even that"
option scoring cosine "cosine or plda"
option top     0      "S-normalise against so many of the background's best scores"
option few     40     "with fewer background speakers, centring and shrinking are applied only in part"

needs network mess network @model
# WeSpeaker's networks, whose input is "feats", were trained with a Hamming window, and 3D-Speaker's with Kaldi's own.
option taper [expr {[dict get [mess info [needs network]] input] eq "feats" ? "hamming" : "povey"}] "the window function"

rate 8000 16000
analysis fbank -style kaldi -bands 80 -taper @taper
squeeze -ends 1
augment @copies
calibrate
embedding embeddings

# The network was trained to ignore rooms and noise, but not the telephone.
wideband {
    option copies 0
    option rank 0
    rate 16000
    augment @copies -handset none -codec none -loss 0 -reverb 0.4 -snr 15
}

proc features {energies speech} {
    return [form meansub [seg select $energies [seg smooth $speech -before [option margin] -after [option margin]]]]
}

proc embeddings {background data} {
    set vectors [lda normalise [net run [needs network] $data -least 50]]
    if {![dict exists $background nap]} {return $vectors}
    dict with background {}
    return [lmap vector $vectors {lda normalise [mx expr {$trust * [lda project $nap $vector] + (1 - $trust) * $vector}]}]
}

proc train {data speakers} {
    set background {}
    if {[option rank] > 0} {
        dict set background nap [lda nap [embeddings {} $data] -classes $speakers -rank [option rank] -soft 1]
        dict set background trust [expr {min(1, [llength [lsort -unique $speakers]] / max(1.0, [option few])) ** 2}]
    }
    switch -- [option scoring] {
        cosine  {}
        plda    {dict set background plda [lda plda [mx join {*}[embeddings $background $data]] -classes $speakers]}
        default {error "the option scoring must be cosine or plda"}
    }
    if {[option top] > 0} {
        dict set background cohort [mx join {*}[embeddings $background $data]]
    }
    return $background
}

proc enroll {background data} {
    return [embeddings $background [mx join {*}$data]]
}

proc compare {background tests models} {
    if {![dict exists $background plda]} {return [lda cosine $tests $models]}
    set rows [mx join {*}$models]
    return [lda score [dict get $background plda] $rows $tests -classes [mx get [mx range 0 [lindex [mx size $rows] 0]]]]
}

proc score {background models tests} {
    set scores [compare $background $tests $models]
    if {[dict exists $background cohort]} {
        set cohort [dict get $background cohort]
        set scores [det snorm $scores [compare $background $cohort $models] [compare $background $tests $cohort] -top [option top]]
    }
    return [mx get $scores]
}

reads features margin
reads train    few rank scoring top
reads enroll
reads embeddings
reads score    top
