# LBG, EM, scoring and i-vectors, on speech.

python "import sys; sys.dont_write_bytecode = True; sys.path.append(r'''$::bench'''); import mixtures"
python {import sklearn.cluster} scikit-learn
python {
    import faiss
    def faiss_pass(x, centroids):
        kmeans = faiss.Kmeans(x.shape[1], len(centroids), niter=1, max_points_per_centroid=len(x), min_points_per_centroid=1)
        kmeans.train(x, init_centroids=centroids)
        return kmeans.centroids
} faiss

proc share_model {model} {
    foreach part {weights means variances} {
        set $part [gmm get $model $part]
    }
    share weights means variances
    python {model = mixtures.packed(weights, means, variances)}
}

set shapes {256 38 20 13 128 19 1000 38 2048 60}
foreach {mix dims} $shapes {
    set size "$mix x $dims"
    if {![wanted "LBG pass, $size" "EM pass, $size" "top-5 scores of 68 models, $size"]} continue
    lassign [expr {$size eq "256 x 38" ? {2 15 2 30 5} : [lrepeat 5 -]}] lbg em_kaldi em_numpy top_kaldi top_numpy
    set frames [expr {$mix > 256 ? 60000 : 200000}]
    set per [list $frames frame]
    set data [::speech::features $dims $frames 1000]
    set ubm [::speech::model $dims $mix]
    set x [mx join {*}$data]
    share x
    share_model $ubm

    # scikit-learn's fit makes a second pass to label the frames, so its own single pass is called.
    set codebook [gvq train $x -size $mix -iterations 2]
    set centroids [mx cast [gvq get $codebook] float]
    share centroids
    python {
        from sklearn.cluster._k_means_lloyd import lloyd_iter_chunked_dense as lloyd
        def sklearn_pass(x, centroids):
            new, counts = np.zeros_like(centroids), np.zeros_like(centroids[:, 0])
            lloyd(x, np.ones_like(x[:, 0]), centroids, new, counts, np.zeros(len(x), np.int32), counts.copy(), 1)
            return new
    } scikit-learn
    race "LBG pass, $size" -per $per -flops [expr {2 * $mix * $dims * $frames}] -agree 0.05 \
        {gvq get [gvq update [gvq statistics $codebook $x]]} \
        scikit-learn $lbg {sklearn_pass(x, centroids)} faiss $lbg {faiss_pass(x, centroids)}

    set archive [::speech::archive frames $data]
    gmm write $ubm $scratch/0.mdl
    race "EM pass, $size" -per $per -flops [expr {4 * $mix * $dims * $frames}] -agree 1e-3 \
        {gmm get [gmm train $data -from $ubm -mix $mix -iterations 1] means} \
        Kaldi $em_kaldi {kaldi gmm-global-acc-stats $scratch/0.mdl $archive /dev/null} \
        NumPy $em_numpy {mixtures.em_means(model, x)}
    race "likelihoods alone, $size" -per $per -flops [expr {4 * $mix * $dims * $frames}] {gmm likelihood $ubm $x}

    if {![wanted "top-5 scores of 68 models, $size"]} continue
    set models [lmap speaker [::speech::features $dims [expr {68 * 3000}] 3000] {gmm adapt $ubm $speaker}]
    python {models = [model]}
    set number 0
    foreach model $models {
        share_model $model
        python {models.append(model)}
        gmm write $model $scratch/[incr number].mdl
    }
    # Tests of 30 s, of which a third is pauses.
    set frames [expr {$frames / 4000 * 2000}]
    set tests [::speech::features $dims $frames 2000]
    set x [mx join {*}$tests]
    share x
    python {models = np.ascontiguousarray(np.transpose(models, (2, 1, 0))); tests = np.split(x, len(x) // 2000)}
    set archive [::speech::archive frames $tests]
    race "top-5 scores of 68 models, $size" -per [list $frames frame] -agree 1e-3 \
        -flops [expr {4 * ($mix + 5 * 69) * $dims * $frames}] {gmm score $ubm $models -each $tests} \
        Kaldi $top_kaldi {
            kaldi gmm-gselect --n=5 $scratch/0.mdl $archive ark:$scratch/best.ark
            for {set m 0} {$m <= 68} {incr m} {
                kaldi gmm-global-get-frame-likes --average --gselect=ark,s,cs:$scratch/best.ark $scratch/$m.mdl $archive ark:/dev/null
            }
        } NumPy $top_numpy {[mixtures.gathered_scores(models, test) for test in tests]} \
        NumPy - {[mixtures.grouped_scores(models, test) for test in tests]}
}

# From frames to an i-vector for each utterance, with two passes of EM. Kaldi prunes its posteriors,
# as its recipes do, and keeps the variances fixed, as we do.
if {[wanted "i-vectors, 256 x 38, rank 100"]} {
    set data [::speech::features 38 500000 1000]
    set ubm [::speech::model 38 256]
    set archive [::speech::archive frames $data]
    gmm write $ubm $scratch/0.mdl
    race "i-vectors, 256 x 38, rank 100" -per {500 utterance} {
        set statistics [gmm baumwelch $ubm $data]
        gmm ivector [gmm subspace $ubm $statistics -rank 100 -iterations 2] $statistics
    } Kaldi 5 {
        set posteriors ark,s,cs:$scratch/posteriors.ark
        kaldi gmm-global-get-post --n=20 --min-post=0.025 $scratch/0.mdl $archive ark:$scratch/posteriors.ark
        kaldi gmm-global-to-fgmm $scratch/0.mdl $scratch/full.mdl
        kaldi ivector-extractor-init --ivector-dim=100 --use-weights=false $scratch/full.mdl $scratch/0.ie
        foreach {old new} {0 1 1 2} {
            kaldi ivector-extractor-acc-stats --num-threads=1 --update-variances=false --compute-auxf=false \
                $scratch/$old.ie $archive $posteriors $scratch/sums
            kaldi ivector-extractor-est --num-threads=1 $scratch/$old.ie $scratch/sums $scratch/$new.ie
        }
        kaldi ivector-extract --num-threads=1 --compute-objf-change=false $scratch/2.ie $archive $posteriors ark:/dev/null
    }
}
