// The eigensystem of a symmetric tridiagonal matrix. A small one takes QR steps. A large one is
// two halves plus a matrix of rank one (Cuppen's method, made stable as by Gu and Eisenstat).
#pragma once

#include "mx/orthogonal.h"
#include "mx/secular.h"

namespace mess::mx {

/// In no particular order.
Eigenpairs tridiagonal_eigenpairs(Band t);

}  // namespace mess::mx
