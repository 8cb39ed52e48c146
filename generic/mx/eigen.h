// Eigenvectors of a symmetric matrix.
#pragma once

#include "base/matrix.h"

namespace mess::mx {

struct Eigensystem {
  Matrix values;   ///< a column, largest first
  Matrix vectors;  ///< unit columns, each with its element of largest magnitude positive
};

/// In double, from the lower triangle.
Eigensystem symmetric_eigensystem(const Matrix& a);

/// Each column, in double, turned so that its element of largest magnitude is positive.
Matrix with_fixed_signs(const Matrix& vectors);

/// The columns of x, in double, turned as those of `guide` would be.
Matrix with_signs_fixed_by(const Matrix& x, const Matrix& guide);

}  // namespace mess::mx
