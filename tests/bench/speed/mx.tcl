# What scripts ask of Mx, beside NumPy and Kaldi: formulas over an utterance and over an hour, and files.

foreach {rows cols} {300 19  360000 38} {
    set x [mx random $rows $cols -type float]
    set y [mx random $rows $cols -type float -seed 2]
    share x y
    foreach {formula code} {
        {$x * $y + 2 * $x - $y / 3}       {x * y + 2 * x - y / 3}
        {exp(-0.5 * ($x - $y) ** 2)}      {np.exp(-0.5 * (x - y) ** 2)}
        {($x - mean($x)) / (std($x) + 1)} {(x - x.mean(0)) / (x.std(0) + 1)}
        {$x - median($x)}                 {x - np.median(x, 0)}
    } {
        # NumPy adds floats in single precision.
        race "mx expr $formula, $rows x $cols" -agree 1e-2 [list mx expr $formula] NumPy - $code
    }
}

set x [mx random 36000 38 -type float]
set short [mx slice $x -rows 0:1999]
share x short
python "npy, csv = r'''$scratch/x.npy''', r'''$scratch/x.csv'''"
mx write $x $scratch/x.npy
mx write $short $scratch/x.csv
race "mx read, .npy" -agree 0 {mx read $scratch/x.npy} NumPy - {np.load(npy)}
race "mx read, .csv" -agree 0 {mx read $scratch/x.csv} NumPy - {np.loadtxt(csv, delimiter=",")}
race "mx write, .npy" {mx write $x $scratch/x.npy} NumPy - {np.save(npy, x)}
race "mx write, .csv" {mx write $short $scratch/x.csv} NumPy - {np.savetxt(csv, short, "%.9g", ",")}
race "mx info, .npy" {mx info $scratch/x.npy} NumPy - {np.load(npy, mmap_mode="r").shape}
foreach {count rows} {2000 300 2 360000} {
    set matrices {}
    while {[dict size $matrices] < $count} {
        dict set matrices u[dict size $matrices] [mx random $rows 19 -type float]
    }
    mx writeark $matrices $scratch/x.ark
    set per [list [expr {$count * $rows}] frame]
    race "mx readark, $count of $rows x 19" -per $per {mx readark $scratch/x.ark} \
        Kaldi 1 {kaldi feat-to-len ark:$scratch/x.ark ark:/dev/null}
    # Our files are on the disk when a write returns, so Kaldi's must be too.
    race "mx writeark, a copy of $count of $rows x 19" -per $per {mx writeark [mx readark $scratch/x.ark] $scratch/y.ark} \
        Kaldi 1 {kaldi copy-feats ark:$scratch/x.ark ark:$scratch/y.ark; exec sync $scratch/y.ark}
}
