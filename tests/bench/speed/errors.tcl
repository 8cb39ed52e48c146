# Error rates of synthetic scores, one in a hundred of them a target's.

python {
    from sklearn.metrics import roc_curve
    def error_rates(labels, scores):
        false_alarms, hits, _ = roc_curve(labels, scores)
        misses = 1 - hits
        return np.interp(0, false_alarms - misses, false_alarms), (0.1 * misses + 0.99 * false_alarms).min() / 0.1
} scikit-learn

foreach {count reach} {10000 - 10000000 10} {
    if {![wanted "EER and minDCF of $count trials"]} continue
    set targets [mx expr {[mx random [expr {$count / 100}] 1 -distribution normal -seed 1] + 3}]
    set impostors [mx random [expr {$count - $count / 100}] 1 -distribution normal -seed 2]
    share targets impostors
    python {scores = np.concatenate([targets, impostors]).ravel(); labels = np.arange(len(scores)) < len(targets)}
    race "EER and minDCF of $count trials" -agree 1e-6 {
        set trials [det new $targets $impostors]
        list [det eer $trials] [det mindcf $trials -prior 0.01 -cmiss 10 -cfa 1]
    } scikit-learn $reach {error_rates(labels, scores)}
}
