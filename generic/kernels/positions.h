// Lists of positions, from masks and from numbers.
#pragma once

#include "base/matrix.h"

namespace mess::kernels {

/// The number of elements that are not zero.
Index count_marked(const Matrix& mask);

/// Writes their positions.
void list_marked(const Matrix& mask, Index* out);
void list_marked(const Matrix& mask, double* out);

/// Converts the elements to integers. Returns the place of the first that is not one of
/// 0 ... size - 1, or their number if all are.
Index read_positions(const Matrix& numbers, Index size, Index* out);

}  // namespace mess::kernels
