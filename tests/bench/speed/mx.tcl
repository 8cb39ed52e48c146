# Mx beside NumPy.

set a [mx random 256 256 -type float]
share a
race "mx prod, 256 x 256" -agree 1e-5 -flops [expr {2 * 256**3}] {mx prod $a $a} NumPy 0.8 {a @ a}
