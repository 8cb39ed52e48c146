# The lesser commands of Det, on synthetic scores of every model against every test.

set shapes {20 200  200 2000}
if {$::race::all_shapes} {
    lappend shapes 1000 4000
}
python {
    from sklearn.isotonic import IsotonicRegression
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_curve
} scikit-learn
python {
    def normed(scores, cohort, axis, top=0):
        if top:
            cohort = np.sort(cohort, axis).take(range(-top, 0), axis)
        return (scores - cohort.mean(axis, keepdims=True)) / cohort.std(axis, keepdims=True)
    def cllr():
        return (np.logaddexp(0, -targets).mean() + np.logaddexp(0, impostors).mean()) / np.log(4)
}

proc names {prefix count} {
    lmap i [mx get [mx range 0 $count]] {format %s%.0f $prefix $i}
}

foreach {model_count test_count} $shapes {
    set count [expr {$model_count * $test_count}]
    set models [names m $model_count]
    set tests [names t $test_count]
    set speakers [concat {*}[lrepeat [expr {$test_count / $model_count}] $models]]
    set sexes [concat {*}[lmap {a b} $models {list $a f $b m}]]
    set own [mx expr {[mx range 0 $test_count] % $model_count == [mx transpose [mx range 0 $model_count]]}]
    set key [det pair $models $tests $speakers -cohort $model_count]
    lassign [lmap seed {1 2} {
        set scores [mx expr {3 * $own + [mx random $test_count $model_count -distribution normal -seed $seed]}]
        set lists [mx get $scores]
        set sheet [det sheet]
        det record $sheet $models $tests $lists
        det join $sheet $key
    }] rival trials
    lassign [det scores $trials] targets impostors
    set impostors [mx select $scores [mx expr {!$own}]]
    det write $sheet $scratch/scores.txt
    write_text $scratch/key.txt [join [lmap test $tests speaker $speakers {
        join [lmap model $models {list $model $test [expr {$model eq $speaker ? "target" : "nontarget"}]}] \n
    }] \n]
    write_text $scratch/index.txt [regsub -all { (non)?target} [read_text $scratch/key.txt] ""]
    set z [mx random 200 $model_count -distribution normal -seed 3]
    set t [mx random $test_count 200 -distribution normal -seed 4]
    set both [mx random 200 200 -distribution normal -seed 5]
    set handsets [concat {*}[lrepeat [expr {$test_count / 2}] {a b}]]
    share scores own targets impostors z t
    python {labels = own.ravel()}
    foreach {name agree script peers} {
        {det znorm} 1e-9 {det znorm $scores $z} {NumPy 0.8 {normed(scores, z, 0)}}
        {det tnorm} 1e-9 {det tnorm $scores $t} {NumPy 0.8 {normed(scores, t, 1)}}
        {det snorm -top 50} 1e-9 {det snorm $scores $z $t -top 50}
            {NumPy 0.8 {(normed(scores, z, 0, 50) + normed(scores, t, 1, 50)) / 2}}
        {det ztnorm} "" {det ztnorm $scores $z $t $both} {}
        {det hnorm} "" {det hnorm $scores $z $handsets [lrange $handsets 0 199]} {}
        {det cllr} 1e-9 {det cllr $trials} {NumPy 0.8 {cllr()}}
        {det mincllr} "" {det mincllr $trials} {scikit-learn 1 {IsotonicRegression().fit_transform(scores.ravel(), labels)}}
        {det calibrate} "" {det calibrate $trials}
            {scikit-learn 1 {LogisticRegression(C=1e9, class_weight="balanced", solver="newton-cholesky", tol=1e-8).fit(scores.reshape(-1, 1), labels)}}
        {det calibrate, two systems} "" {det calibrate [list $trials $rival]} {}
        {det fuse} "" {det fuse [list $trials $rival] {1 1 0}} {}
        {det points} "" {det points $trials} {scikit-learn 1 {roc_curve(labels, scores.ravel())}}
        {det points -probit} "" {det points $trials -probit 1} {}
        {det eer -hull} "" {det eer $trials -hull 1} {}
        {det new} "" {det new $targets $impostors} {}
        {det scores} "" {det scores $trials} {}
        {det mde} "" {det mde $trials} {}
        {det threshold} "" {det threshold $trials eer} {}
        {det hde} "" {det hde $trials 1} {}
        {det actdcf} "" {det actdcf $trials} {}
        {det average} "" {det average [list $trials $rival]} {}
        {det interval, 100 samples} "" {det interval $trials eer -samples 100} {}
        {det mcnemar} "" {det mcnemar $trials $rival} {}
        {det iderror} "" {det iderror $trials} {}
        {det confusion} "" {det confusion $trials} {}
        {det select} "" {det select $trials -models [lrange $models 0 9]} {}
        {det split} "" {det split $trials -models $sexes} {}
        {det targets} "" {det targets $trials} {}
        {det pair} "" {det pair $models $tests $speakers -cohort $model_count} {}
        {det groups} "" {det groups $key} {}
        {det record} "" {det record [det sheet] $models $tests $lists} {}
        {det join} "" {det join $sheet $key} {}
        {det write} "" {det write $sheet $scratch/scores.txt} {}
        {det sheet} "" {det sheet $scratch/scores.txt} {}
        {det key} "" {det key $scratch/key.txt} {}
        {det index} "" {det index $scratch/index.txt} {}
        {det tests} "" {det tests $key} {}
        {det read} "" {det read $scratch/scores.txt $scratch/key.txt} {}
    } {
        race "$name, $model_count x $test_count" -per [list $count trial] -agree $agree $script {*}$peers
    }
}
race "det bayes" {det bayes}
race "det signtest" {det signtest 100000 101000}
