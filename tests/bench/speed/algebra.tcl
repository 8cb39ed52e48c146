# The factorisations of Mx beside direct calls of the LAPACKE that they use. Each such call gets a copy
# of its matrix, already laid out by columns.

python {
    import ctypes, glob
    for name in "libblas.so.3", "liblapack.so.3":
        for file in glob.glob("/usr/lib/*/openblas-serial/" + name):
            ctypes.CDLL(file)
    lapacke = ctypes.CDLL("liblapacke.so.3")
    def call(routine, *words):
        plain = [ctypes.c_void_p(w.ctypes.data) if isinstance(w, np.ndarray) else w for w in words]
        assert getattr(lapacke, "LAPACKE_" + routine)(102, *plain) == 0
    def letter(text):
        return ctypes.c_char(text.encode())
    def solve(a, b):
        a, b = a.copy("F"), b.copy()
        call("dgesv", n, 1, a, n, np.empty(n, np.int32), b, n)
        return b
    def cholesky(a):
        a = a.copy("F")
        call("dpotrf", letter("L"), n, a, n)
        return a.diagonal()
    def qr(a):
        a, scales = a.copy("F"), np.empty(n)
        call("dgeqrf", n, n, a, n, scales)
        r = a.copy("F")
        call("dorgqr", n, n, n, a, n, scales)
        return abs(r.diagonal())
    def eig(a):
        values = np.empty(n)
        call("dsyevd", letter("V"), letter("L"), n, a.copy("F"), n, values)
        return values[::-1]
    def svd(a):
        values = np.empty(n)
        call("dgesdd", letter("S"), n, n, a.copy("F"), n, values, np.empty((n, n)), n, np.empty((n, n)), n)
        return values
    def lstsq(a, b):
        b = b.copy()
        call("dgelsd", n, n, 1, a.copy("F"), n, b, n, np.empty(n), ctypes.c_double(n * 2.2e-16), np.empty(1, np.int32))
        return b
} LAPACKE

foreach n [expr {$::race::all_shapes ? {200 256 310 437 600 1200} : {200 600}}] {
    set a [mx random $n $n -distribution normal]
    set b [mx random $n 1 -seed 2]
    set s [mx add [mx prod $a [mx transpose $a]] [mx identity $n]]
    share a b s
    python "n, a, s = $n, np.asfortranarray(a), np.asfortranarray(s)"
    foreach {name script code} {
        solve    {mx solve $a $b}                  {solve(a, b)}
        cholesky {mx diag [mx cholesky $s]}        {cholesky(s)}
        qr       {mx diag [lindex [mx qr $a] 1]}   {qr(a)}
        eig      {lindex [mx eig $s] 0}            {eig(s)}
        svd      {lindex [mx svd $a] 1}            {svd(a)}
        lstsq    {mx lstsq $a $b}                  {lstsq(a, b)}
    } {
        race "mx $name, $n x $n" -agree 1e-8 $script LAPACKE 0.8 $code
    }
}
