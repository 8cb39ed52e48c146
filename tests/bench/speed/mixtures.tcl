# The lesser commands of Gvq and Gmm, on synthetic frames.

set shapes {300 19 20  10000 38 256}
if {$::race::all_shapes} {
    lappend shapes 100000 13 128  300 38 2048  10000 60 1000
}
python {from sklearn.mixture import GaussianMixture} scikit-learn
python {import faiss} faiss
python {
    def posteriors(x):
        p = np.hstack((x, x * x)) @ slopes + levels
        p = np.exp(p - p.max(1, keepdims=True), out=p)
        return p / p.sum(1, keepdims=True)
    def adapted(x):
        p = posteriors(x)
        return (p.T @ x + 16 * means) / (p.sum(0)[:, None] + 16)
    def mixture(kind):
        model = GaussianMixture(len(means), covariance_type=kind)
        model.weights_, model.means_ = np.full(len(means), 1 / len(means), "f"), means
        eye = np.eye(means.shape[1], dtype="f")
        model.precisions_cholesky_ = np.ones_like(means) if kind == "diag" else np.array([eye] * len(means))
        return model
}

foreach {rows cols size} $shapes {
    set shape "$size x $cols, $rows frames"
    set means [mx random $size $cols -distribution normal -type float]
    set weights [mx full $size 1 [expr {1.0 / $size}]]
    set ones [mx ones $size $cols]
    set ubm [gmm new -weights $weights -means $means -variances $ones]
    set full [gmm new -weights $weights -means $means -covariances [gmm get $ubm covariances]]
    set x [mx cast [gmm sample $ubm $rows] float]
    set short [mx slice $x -rows 0:999]
    set models [lmap i {0 1 2 3 4 5 6 7} {gmm adapt $ubm [mx slice $x -rows $i:end:8]}]
    set codebook [gvq new $means]
    set codes [gvq encode $codebook $x]
    set cells [gvq statistics $codebook $x]
    set trainer [gmm statistics $ubm $x]
    set scratch_model [gmm adapt $ubm $x]
    set running [gmm stream:score $ubm $models]
    share x short means codes
    python {
        codes = codes.ravel().astype(int)
        slopes = np.hstack((means, np.full_like(means, -0.5))).T.copy()
        levels = -0.5 * (means * means).sum(1)
    }
    python {diagonal, full = mixture("diag"), mixture("full")} scikit-learn
    python {index = faiss.IndexFlatL2(means.shape[1]); index.add(means)} faiss
    foreach {name agree script peers} {
        {gvq encode} "" {gvq encode $codebook $x} {faiss 1 {index.search(x, 1)}}
        {gvq decode} 1e-6 {gvq decode $codebook $codes} {NumPy 0.8 {means.astype(float).take(codes, 0)}}
        {gvq distortion} 1e-4 {gvq distortion $codebook $x} {faiss 1 {index.search(x, 1)[0].mean()}}
        {gvq score} "" {gvq score [list $codebook] $x -background $codebook} {}
        {gvq statistics} "" {gvq statistics $codebook $x} {}
        {gvq accumulate} "" {gvq accumulate $cells $x} {}
        {gmm likelihood} 1e-4 {gmm likelihood $ubm $x} {scikit-learn 1 {diagonal.score_samples(x)}}
        {gmm lik:accumulate} "" {gmm lik:initialize $ubm; gmm lik:accumulate $ubm $x; gmm lik:update $ubm} {}
        {gmm posteriors} 1e-3 {gmm posteriors $ubm $x} {NumPy 1 {posteriors(x)}}
        {gmm nbest} "" {gmm nbest $ubm $x} {faiss 1 {index.search(x, 5)}}
        {gmm adapt} "" {gmm adapt $ubm $x} {NumPy 1 {adapted(x)}}
        {gmm baumwelch} "" {gmm baumwelch $ubm $x} {NumPy 1 {adapted(x)}}
        {gmm statistics} "" {gmm statistics $ubm $x} {}
        {gmm em:accumulate} "" {gmm em:initialize $trainer $ubm; gmm em:accumulate $trainer $ubm $x} {}
        {gmm confidence} "" {gmm confidence $ubm $x} {}
        {gmm identify, 8 models} "" {gmm identify $ubm $models $x} {}
        {gmm trace, 8 models} "" {gmm trace $ubm $models $x} {}
        {gmm feed, 8 models} "" {gmm feed $running $x} {}
        {gmm beta, 8 models} "" {gmm beta $models $x} {}
        {gmm sample} "" {gmm sample $ubm $rows} {}
    } {
        race "$name, $shape" -per [list $rows frame] -agree $agree $script {*}$peers
    }
    if {$rows >= 10 * $size} {
        race "gvq train, $shape" -per [list $rows frame] {gvq train $x -size $size}
    }
    set per [list [expr {min($rows, 1000)}] frame]
    race "gmm likelihood, full, $size x $cols" -per $per -agree 1e-4 {gmm likelihood $full $short} \
        scikit-learn 1 {full.score_samples(short)}
    race "gmm statistics, full, $size x $cols" -per $per {gmm statistics $full $short}

    set statistics [lmap i [mx get [mx range 0 64]] {gmm baumwelch $ubm [mx slice $x -rows [expr {int($i)}]:end:64]}]
    set speakers [concat {*}[lrepeat 8 {a b c d e f g h}]]
    set channels [gmm eigenchannels $ubm $statistics -classes $speakers -rank 10]
    set betas [gmm beta $models [lrepeat 8 [mx slice $x -rows 0:9]]]
    set covariances [gmm get $full covariances]
    foreach {name script} {
        {gvq new} {gvq new $means}  {gvq get} {gvq get $codebook}  {gvq add} {gvq add $cells $cells}
        {gvq update} {gvq update $cells}
        {gmm new} {gmm new -weights $weights -means $means -variances $ones}
        {gmm new, full} {gmm new -weights $weights -means $means -covariances $covariances}
        {gmm get} {gmm get $ubm means}  {gmm add} {gmm add $trainer $trainer}
        {gmm em:update} {gmm em:update [gmm statistics $scratch_model $means] $scratch_model}
        {gmm initialize} {gmm initialize [gmm configure -mix $size] -vq $codebook}
        {gmm stream:score} {gmm stream:score $ubm $models}  {gmm inefficiency} {gmm inefficiency $betas}
        {gmm loadings} {gmm loadings $channels}
        {gmm eigenchannels, 64 utterances} {gmm eigenchannels $ubm $statistics -classes $speakers -rank 10}
        {gmm compensate, 64 utterances} {gmm compensate $channels $statistics}
        {gmm supervector, 64 utterances} {gmm supervector $ubm $statistics}
        {gmm linear, 64 x 64 utterances} {gmm linear $ubm $statistics $statistics}
        {mess save, 8 models} {mess save $models $scratch/models.mess}
        {mess load, 8 models} {mess load $scratch/models.mess}
    } {
        if {[string match {mess load*} $name]} {
            mess save $models $scratch/models.mess
        }
        race "$name, $size x $cols" $script
    }
    gmm write $ubm $scratch/0.mdl
    race "gmm write, $size x $cols" {gmm write $ubm $scratch/0.mdl}
    race "gmm read, $size x $cols" {gmm read $scratch/0.mdl} Kaldi 1 {kaldi gmm-global-info $scratch/0.mdl}
}
race "mess info" {mess info $ubm}
race "mess objects" {mess objects}
race "mess threads" {mess threads}
race "mess memory" {mess memory}
race "mess destroy" {mess destroy [mx zeros 1 1]}
race "mess scope" {mess scope {string length [mx zeros 1 1]}}
race "mess collect" {mess collect}
race "mess cache" {mess cache}
race "mess help" {mess help mx sum}
