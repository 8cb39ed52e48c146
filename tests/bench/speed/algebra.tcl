# The products, factorisations and transforms of Mx beside NumPy, and so beside its BLAS and LAPACK.

set products {3 3 3  300 19 19  300 38 1  256 256 256  36000 38 60  1000 1000 1  1 1000 1000  1 100000 1
    38 36000 38  1000 1 1000}
set sizes {3 38 200}
set tables {300 19  20000 38}
set signals {8 1  512 300  100000 1}
if {$::race::all_shapes} {
    lappend products 4 4 1  360000 38 19  360000 38 1  20000 13 13  5000 60 2  1000 1000 4  4 1000 1000 \
        1 36000 38  13 20000 60  700 700 700  200 2048 100  1200 1200 1200
    lappend sizes 13 19 60 600
    lappend tables 1000 13  360000 38  2000 400
    lappend signals 400 13  4096 60  1009 19  1048576 1
}

foreach type {float double} {
    set agree [expr {$type eq "float" ? 1e-3 : 1e-9}]
    foreach {rows depth cols} $products {
        set name "mx prod, $rows x $depth x $cols $type"
        if {![wanted $name]} continue
        set a [mx random $rows $depth -type $type]
        set b [mx random $depth $cols -type $type -seed 2]
        share a b
        race $name -agree $agree -flops [expr {2 * $rows * $depth * $cols / ($type eq "float" ? 1 : 0.5)}] \
            {mx prod $a $b} NumPy [expr {$rows * $depth < 20 ? 2 : 0.8}] {a @ b}
    }
    foreach {rows cols} $tables {
        set shape "$rows x $cols $type"
        set x [mx random $rows $cols -type $type]
        share x
        race "mx prod of a transpose, $shape" -agree $agree {mx prod $x $x -transpose 1} NumPy 0.8 {x.T @ x}
        race "mx cov, $shape" -agree $agree {mx cov $x -ddof 1} NumPy 0.8 {np.cov(x.T)}
        race "mx corr, $shape" -agree $agree {mx corr $x} NumPy 0.8 {np.corrcoef(x.T)}
    }
    foreach {rows cols} $signals {
        set shape "$rows x $cols $type"
        set x [mx random $rows $cols -type $type]
        set y [mx random $rows $cols -type $type -seed 2]
        lassign [mx rfft $x] re im
        share x y re im
        python {z, half = x + 1j * y, re + 1j * im}
        race "mx fft, $shape" -agree $agree {lindex [mx fft $x $y] 0} NumPy 0.8 {np.fft.fft(z, axis=0).real}
        race "mx ifft, $shape" -agree $agree {lindex [mx ifft $x $y] 0} NumPy 0.8 {np.fft.ifft(z, axis=0).real}
        race "mx rfft, $shape" -agree $agree {lindex [mx rfft $x] 0} NumPy 0.8 {np.fft.rfft(x, axis=0).real}
        race "mx irfft, $shape" -agree $agree {mx irfft $re $im} NumPy 0.8 {np.fft.irfft(half, axis=0)}
    }
    foreach taps {5 101 2000} {
        set x [mx random 100000 1 -type $type]
        set h [mx random $taps 1 -type $type -seed 2]
        share x h
        python {import scipy.signal} SciPy
        race "mx conv, $taps taps, 100000 x 1 $type" -agree $agree {mx conv $x $h} \
            NumPy 0.8 {np.convolve(x[:, 0], h[:, 0])} SciPy 0.8 {scipy.signal.oaconvolve(x, h)}
    }
}

# NumPy too factorises floats in double.
foreach n $sizes {
    set a [mx random $n $n -distribution normal]
    set b [mx random $n 1 -seed 2]
    set s [mx add [mx prod $a [mx transpose $a]] [mx identity $n]]
    set small [mx div $a [expr {sqrt($n / 2.7)}]]
    share a b s small
    foreach {name script code} {
        solve    {mx solve $a $b}        {np.linalg.solve(a, b)}
        inverse  {mx inverse $a}         {np.linalg.inv(a)}
        det      {mx det $small}         {np.linalg.det(small)}
        logdet   {mx logdet $a}          {np.linalg.slogdet(a)}
        cholesky {mx cholesky $s}        {np.linalg.cholesky(s)}
        qr       {mx expr {abs([lindex [mx qr $a] 1])}} {abs(np.linalg.qr(a)[1])}
        eig      {lindex [mx eig $s] 0}  {np.linalg.eigh(s)[0][::-1]}
        svd      {lindex [mx svd $a] 1}  {np.linalg.svd(a)[1]}
        rank     {mx rank $a}            {np.linalg.matrix_rank(a)}
        pinv     {mx pinv $a}            {np.linalg.pinv(a)}
        lstsq    {mx lstsq $a $b}        {np.linalg.lstsq(a, b)[0]}
    } {
        race "mx $name, $n x $n" -agree 1e-8 $script NumPy [expr {$n < 5 ? 2 : 0.8}] $code
    }
}
foreach {rows cols} $tables {
    set a [mx random $rows $cols -distribution normal]
    set b [mx random $rows 1 -seed 2]
    share a b
    race "mx qr, $rows x $cols" -agree 1e-8 {mx expr {abs([lindex [mx qr $a] 1])}} NumPy 0.8 {abs(np.linalg.qr(a)[1])}
    race "mx svd, $rows x $cols" -agree 1e-8 {lindex [mx svd $a] 1} NumPy 0.8 {np.linalg.svd(a, full_matrices=False)[1]}
    race "mx lstsq, $rows x $cols" -agree 1e-8 {mx lstsq $a $b} NumPy 0.8 {np.linalg.lstsq(a, b)[0]}
}
