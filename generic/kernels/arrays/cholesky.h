// Many small symmetric positive definite systems at once, by Cholesky's method.
#pragma once

#include "base/index.h"

namespace mess::kernels {

/// Where row `i` starts in a packed lower triangle, and so the length of a triangle of `i` rows.
constexpr Index triangle(Index i) { return i * (i + 1) / 2; }

/// `count` systems (A + ridge I) x = b, where A is positive semidefinite but for rounding.
struct SymmetricSystems {
  Index count;
  Index size;
  float ridge;       ///< above zero
  float* triangles;  ///< each A, packed
  Index sides;       ///< right-hand sides of each system
  float* vectors;    ///< a row for each b, which becomes x
  bool invert;       ///< also replace each A with the inverse of A + ridge I
};

/// What each system gives depends on it alone, to the bit.
void solve(const SymmetricSystems& systems);

}  // namespace mess::kernels
