// QR and the singular value decomposition, in double, and what follows from them. No matrix may be
// empty, and none but those of `factor_qr` wider than it is tall.
#pragma once

#include "base/matrix.h"

namespace mess::mx {

/// Q and R, with min(rows, cols) columns and rows.
Matrices factor_qr(const Matrix& a);

/// U, s and V, largest first.
Matrices factor_svd(const Matrix& a);

/// These take as zero the singular values under `floor` times the largest.
Index count_singular_values(const Matrix& a, double floor);
Matrix tall_pseudo_inverse(const Matrix& a, double floor);
Matrix tall_least_squares(const Matrix& a, const Matrix& b, double floor);

}  // namespace mess::mx
