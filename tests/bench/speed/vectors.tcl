# Lda beside scikit-learn and NumPy, on synthetic vectors in classes.

set shapes {300 19 10  36000 38 40  4000 200 400}
if {$::race::all_shapes} {
    lappend shapes 360000 13 40  20000 60 1000  10000 600 1000
}
python {
    from sklearn.decomposition import PCA
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA
} scikit-learn
python {
    def unit(x):
        return x / np.sqrt(np.einsum("ij,ij->i", x, x))[:, None]
}

foreach {rows cols classes} $shapes {
    set numbers [mx expr {[mx range 0 $rows] % $classes}]
    set centres [mx random $classes $cols -distribution normal -type float -seed 2]
    set x [mx add [mx random $rows $cols -distribution normal -type float] [mx slice $centres -rows $numbers]]
    set names [lmap number [mx get $numbers] {format c%.0f $number}]
    set few [mx slice $x -rows 0:199]
    set sums [lda statistics $x -labels $numbers]
    set pca [lda pca $sums]
    set mean [lda get $pca mean]
    set vectors [mx cast [lda get $pca vectors] float]
    set plda [lda plda $sums]
    set nap [lda nap $few -classes [lmap i [mx get [mx range 0 200]] {expr {int($i) / 10}}] -rank 4]
    share x numbers few mean vectors
    python {numbers, mean = numbers.ravel().astype(int), mean.astype("f")}
    foreach {name agree script peers} {
        {lda pca} "" {lda pca $x} {scikit-learn 1 {PCA(svd_solver="covariance_eigh").fit(x)}}
        {lda whiten} "" {lda whiten $x} {}
        {lda train} "" {lda train $x -labels $numbers} {scikit-learn 1 {LDA(solver="eigen").fit(x, numbers)}}
        {lda wccn} "" {lda wccn $x -classes $names} {}
        {lda plda} "" {lda plda $x -classes $names} {}
        {lda statistics} "" {lda statistics $x} {NumPy 0.8 {np.cov(x.T)}}
        {lda accumulate} "" {lda accumulate $sums $x -labels $numbers} {}
        {lda apply} 1e-4 {lda apply $pca $x} {NumPy 0.8 {(x - mean) @ vectors}}
        {lda normalise} 1e-5 {lda normalise $x} {NumPy 0.8 {unit(x)}}
        {lda cosine, with 200} 1e-5 {lda cosine $x $few} {NumPy 0.8 {unit(x) @ unit(few).T}}
        {lda score, 200 models} "" {lda score $plda $few $x -classes [lrange $names 0 199]} {}
        {lda nap} "" {lda nap $x -classes $names -rank 4} {}
        {lda project} "" {lda project $nap $x} {}
    } {
        race "$name, $rows x $cols" -per [list $rows row] -agree $agree $script {*}$peers
    }
    race "lda add, $classes x $cols" {lda add $sums $sums}
    race "lda scatter, $classes x $cols" {lda scatter $sums between}
}
race "lda new" {lda new -mean $mean -vectors $vectors}
race "lda get" {lda get $pca vectors}

set x [mx random 20000 19 -distribution normal -type float -rate 100]
set numbers [mx expr {floor([mx range 0 20000] / 8) % 40}]
race "lda filters, 101 taps, 20000 x 19" -per {20000 row} {lda filters $x -labels $numbers -taps 101}
