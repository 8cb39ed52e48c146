# Mx beside NumPy: all that works on elements, rows and columns. The usual shapes are those that the
# code was tuned on, and "-shapes all" adds those that were kept apart.

set shapes {300 19 float  60 2000 double  100000 1 float}
if {$::race::all_shapes} {
    lappend shapes 360000 38 float  360000 38 double  1 100000 double  3 3 double  3 3 float  4 2 double \
        300 19 double  1000 13 double  5000 60 float  20000 13 float  19 30000 float  50000 2 double  700 700 float
}

# A name, the script, and NumPy's way. Mx has no views, so NumPy copies too.
set simple {
    {mx zeros}      {mx zeros $rows $cols -type $type}      {np.full(x.shape, 0, x.dtype)}
    {mx ones}       {mx ones $rows $cols -type $type}       {np.ones(x.shape, x.dtype)}
    {mx full}       {mx full $rows $cols 7 -type $type}     {np.full(x.shape, 7, x.dtype)}
    {mx range}      {mx range 0 $size -type $type}          {np.arange(0, size, dtype=x.dtype)}
    {mx linspace}   {mx linspace 0 1 $size -type $type}     {np.linspace(0, 1, size, dtype=x.dtype)}
    {mx cast}       {mx cast $x $other}                     {x.astype(other)}
    {mx add}        {mx add $x $y}                          {x + y}
    {mx sub a row}  {mx sub $x $row}                        {x - row}
    {mx mul a column} {mx mul $x $col}                      {x * col}
    {mx div a number} {mx div $x 3}                         {x / 3}
    {mx transpose}  {mx transpose $x}                       {np.ascontiguousarray(x.T)}
    {mx slice rows} {mx slice $x -rows ::2}                 {x[::2].copy()}
    {mx slice columns} {mx slice $x -cols 0:end:2}          {x[:, ::2].copy()}
    {mx slice by positions} {mx slice $x -rows $order}      {x.take(order, 0)}
    {mx replace}    {mx replace $x 0 -cols 0}               {replaced(x)}
    {mx select rows} {mx select $x $marks}                  {x[marks]}
    {mx select elements} {mx select $x $mask}               {x[mask]}
    {mx find}       {mx find $mask}                         {np.flatnonzero(mask)}
    {mx join below} {mx join $x $y}                         {np.concatenate((x, y))}
    {mx join beside} {mx join $x $y -axis 1}                {np.concatenate((x, y), 1)}
    {mx tile}       {mx tile $x 2 2}                        {np.tile(x, (2, 2))}
    {mx histogram}  {mx slice [mx histogram $x] -cols 2}    {np.histogram(x)[0]}
}
foreach {formula code} {
    {$x > $y} {x > y}  {max($x, $y)} {np.maximum(x, y)}  {sqrt($x)} {np.sqrt(x)}  {exp($x)} {np.exp(x)}
    {log($x)} {np.log(x)}  {log10($x)} {np.log10(x)}  {sin($x)} {np.sin(x)}  {tanh($x)} {np.tanh(x)}
    {$x ** 0.3} {x ** 0.3}  {hypot($x, $y)} {np.hypot(x, y)}  {$x > 0.5 ? $x : $y} {np.where(x > 0.5, x, y)}
} {
    lappend simple "mx expr $formula" [list mx expr $formula] $code
}
foreach verb {sum mean var std min max argmin argmax cumsum sort argsort median} {
    foreach {axis theirs} {0 0 1 1 all None} {
        # Each of the second of a pair takes the path of the first.
        if {$axis ne "0" && $verb in {mean std min argmin} && !$::race::all_shapes} continue
        set code [switch $verb {
            sort - median {format {np.%s(x, %s)} $verb $theirs}
            argsort {format {x.argsort(%s, kind="stable")} $theirs}
            default {format {x.%s(%s)} $verb $theirs}
        }]
        lappend simple "mx $verb -axis $axis" "mx $verb \$x -axis $axis" $code
    }
}
lappend simple {mx quantile} {mx quantile $x {0.1 0.9}} {np.quantile(x, (0.1, 0.9), 0)}

set compound {
    {$x * $y + 2 * $x - $y / 3}               {x * y + 2 * x - y / 3}
    {($x - $row) * $col + 1}                  {(x - row) * col + 1}
    {exp(-0.5 * ($x - $y) ** 2) / sqrt(2 * pi)} {np.exp(-0.5 * (x - y) ** 2) / 2.5066282746310002}
    {($x - mean($x)) / (std($x) + 1)}         {(x - x.mean(0)) / (x.std(0) + 1)}
}

python {
    def replaced(x):
        y = x.copy()
        y[:, 0] = 0
        return y
    rng = np.random.default_rng(1)
}

proc shape_races {rows cols type simple compound} {
    set shape "$rows x $cols $type"
    set size [expr {$rows * $cols}]
    set other [expr {$type eq "float" ? "double" : "float"}]
    set x [mx add [mx random $rows $cols -type $type] 0.001]
    set y [mx random $rows $cols -type $type -seed 2]
    set row [mx slice $y -rows 0]
    set col [mx slice $y -cols 0]
    set mask [mx expr {$y > 0.4}]
    set marks [mx expr {$col > 0.4}]
    set order [mx argsort $col]
    share x y row col mask marks order
    python "size, other = $size, np.float[expr {$type eq {float} ? 64 : 32}]"
    python {mask, marks, order = mask > 0, marks.ravel() > 0, order.ravel().astype(int)}
    # NumPy adds floats in single precision.
    set agree [expr {$type eq "float" ? 1e-2 : 1e-10}]
    set reach [expr {$size < 20 ? 2 : 0.8}]
    foreach {name script code} $simple {
        race "$name, $shape" -agree $agree $script NumPy $reach $code
    }
    foreach {formula code} $compound {
        race "mx expr $formula, $shape" -agree $agree [list mx expr $formula] NumPy 2 $code
    }
    race "mx random, $shape" {mx random $rows $cols -type $type} NumPy $reach {rng.random(x.shape, x.dtype)}
    race "mx random normal, $shape" {mx random $rows $cols -type $type -distribution normal} \
        NumPy $reach {rng.standard_normal(x.shape, x.dtype)}
}

foreach {rows cols type} $shapes {
    shape_races $rows $cols $type $simple $compound
}
if {!$::race::all_shapes} {
    # A few stand for all where the call is the cost, and on an hour of features, which no cache holds.
    set few [concat {*}[lmap {name script code} $simple {
        if {$name ni {{mx add} {mx sub a row} {mx transpose} {mx select rows} {mx sum -axis 0} {mx max -axis 1}}} continue
        list $name $script $code
    }]]
    shape_races 3 3 double $few [lrange $compound 0 1]
    shape_races 360000 38 float $few [lrange $compound 0 1]
}

set x [mx random 300 19]
set lists [mx get $x]
set v [mx random 200 1]
share x v
python {lists, v = x.tolist(), v.ravel()}
race "mx new, 300 x 19" -agree 0 {mx new $lists} NumPy 0.8 {np.array(lists)}
race "mx get, 300 x 19" -agree 0 {mx get $x} NumPy 0.8 {x.tolist()}
set bytes [binary format d* [concat {*}$lists]]
race "Tcl's own list of as many numbers" {binary scan $bytes d* numbers}
race "mx identity, 200" -agree 0 {mx identity 200} NumPy 0.8 {np.eye(200)}
race "mx diag, 200" -agree 0 {mx diag $v} NumPy 0.8 {np.diag(v)}
race "mx format, 300 x 19" {mx format $x} NumPy 0.8 {np.array2string(x, edgeitems=4)}
race "mx print, 300 x 19" {
    chan push stdout {apply {{verb args} {if {$verb eq "initialize"} {list initialize finalize write}}}}
    mx print $x
    chan pop stdout
} NumPy 0.8 {np.array2string(x, edgeitems=4)}
# NumPy does these in the interpreter's own operations, with no call.
race "mx at" -agree 0 {mx at $x 7 3} NumPy - {x[7, 3]}
race "mx size" {mx size $x} NumPy - {x.shape}
race "mx reshape" -agree 0 {mx reshape $x -1 1} NumPy - {x.reshape(-1, 1)}
race "mx rate" {mx rate $x 100}

set x [mx random 36000 38 -type float]
set short [mx slice $x -rows 0:1999]
share x short
python "npy, csv = r'''$scratch/x.npy''', r'''$scratch/x.csv'''"
mx write $x $scratch/x.npy
mx write $short $scratch/x.csv
race "mx read, .npy" -agree 0 {mx read $scratch/x.npy} NumPy 0.8 {np.load(npy)}
race "mx read, .csv" -agree 0 {mx read $scratch/x.csv} NumPy 0.8 {np.loadtxt(csv, delimiter=",")}
race "mx write, .npy" {mx write $x $scratch/x.npy} NumPy - {np.save(npy, x)}
race "mx write, .csv" {mx write $short $scratch/x.csv} NumPy 0.8 {np.savetxt(csv, short, "%.9g", ",")}
race "mx info, .npy" {mx info $scratch/x.npy} NumPy 0.8 {np.load(npy, mmap_mode="r").shape}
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

# What any call costs, which bounds what a tiny matrix can gain; a list shares it out.
race "an ensemble of Tcl's own" {chan blocked stdin}
set many [lmap seed [mx get [mx range 0 1000]] {mx random 3 3 -seed $seed}]
python {many = [rng.random((3, 3)) for _ in range(1000)]}
race "mx add, a list of 3 x 3" -per {1000 matrix} {mx add $many $many} NumPy 2 {[a + a for a in many]}
race "mx sum, a list of 3 x 3" -per {1000 matrix} {mx sum $many} NumPy 2 {[a.sum(0) for a in many]}
race "mx prod, a list of 3 x 3" -per {1000 matrix} {mx prod $many $many} NumPy 2 {[a @ a for a in many]}
