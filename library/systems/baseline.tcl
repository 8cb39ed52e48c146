# The thesis's baseline system (5.5): mean-subtracted log energies and their deltas at 100 frames a
# second, whitened and modelled by adapted Gaussian mixtures. Every other system starts from this.

option mix        256 "components in each mixture"
option iterations 5   "passes of EM"
option epsilon    0.2 "frames' worth of the global variances in each component's"
option confidence 16  "frames that each background parameter is worth in adaptation"
option adapt      {}  "more options for gmm adapt"
option nbest      5   "components summed in each frame of a test"

rate     8000
analysis fbank
detector
squeeze

proc filter {energies speech} {
    return $energies
}

proc features {energies speech} {
    set static [form meansub $energies]
    return [seg select [form append $static [form delta $static]] $speech]
}

proc train {data speakers} {
    set whiten [lda whiten $data]
    set ubm    [gmm train [lda apply $whiten $data] -mix [option mix] \
        -iterations [option iterations] -epsilon [option epsilon]]
    return [dict create whiten $whiten ubm $ubm]
}

proc enroll {background data} {
    dict with background {}
    set data [lda apply $whiten $data]
    return [gmm adapt $ubm $data -confidence [option confidence] {*}[option adapt]]
}

proc score {background models tests} {
    dict with background {}
    return [gmm score $ubm $models -each [lda apply $whiten $tests] -nbest [option nbest]]
}

reads filter
reads features
reads train  mix iterations epsilon
reads enroll confidence adapt
reads score  nbest
