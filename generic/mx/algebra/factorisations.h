// Factorisations and what follows from them. All work in double, refuse elements that are not
// finite, and give results of their operands' type.
#pragma once

#include <utility>

#include "data/matrix.h"

namespace mess::mx {

/// x with a x = b, by LU with partial pivoting. Fails if a is singular to working precision.
Matrix solve(const Matrix& a, const Matrix& b);
Matrix inverse(const Matrix& a);

double determinant(const Matrix& a);
/// The sign of the determinant and the log of its magnitude, which cannot overflow.
std::pair<double, double> log_determinant(const Matrix& a);

/// Lower triangular L with a = L L'.
Matrix cholesky(const Matrix& a);

/// Q and R with a = Q R, where Q has min(rows, cols) orthonormal columns and R is upper triangular
/// with no negative element on its diagonal.
Matrices qr(const Matrix& a);

struct Eigensystem {
  Matrix values;   ///< a column, largest first
  Matrix vectors;  ///< unit columns, each with its element of largest magnitude positive
};

/// In double, from the lower triangle.
Eigensystem symmetric_eigensystem(const Matrix& a);

/// Each column, in double, turned so that its element of largest magnitude is positive.
Matrix with_fixed_signs(const Matrix& vectors);

/// The values and vectors of `symmetric_eigensystem`, once a is known to be symmetric.
Matrices eig(const Matrix& a);

/// U, s and V with a = U diag(s) V', where s is a column of min(rows, cols) values, largest first.
/// In each column of V, the element of largest magnitude is positive.
Matrices svd(const Matrix& a);

/// These take as zero the singular values under max(rows, cols) epsilon times the largest. Epsilon
/// is that of the type of a, but in least squares always that of double.
Index rank(const Matrix& a);
Matrix pseudo_inverse(const Matrix& a);
/// The shortest x that minimises |a x - b|.
Matrix least_squares(const Matrix& a, const Matrix& b);

}  // namespace mess::mx
