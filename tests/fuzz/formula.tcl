seed {($b - mean($b)) / sqrt(var($b) + 1e-6)}
seed {$b > 0.5 && !$c ? $d ** 2 : -$e % 3}
seed {0.94 * y[t-1] + $b[t+2] - $f[t-1]}
seed {max($b, $::c, ${a b}, $r(1), [set f]) + pow(pi, rows($h))}
seed {cumsum(float($f)) <= median(double($b)) || argmin($g) != rate($b)}
