// Lists of positions, from masks and from numbers.
#pragma once

#include "base/matrix.h"

namespace mess::kernels {

/// The number of elements that are not zero.
Index count_marked(const Matrix& mask);

/// Writes their positions.
void list_marked(const Matrix& mask, Index* out);
void list_marked(const Matrix& mask, double* out);

/// Converts the elements to integers. Returns false unless each is one of 0 ... size - 1.
bool read_positions(const Matrix& numbers, Index size, Index* out);

}  // namespace mess::kernels
