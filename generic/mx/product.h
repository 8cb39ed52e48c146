// The matrix product, on all cores.
#pragma once

#include "base/matrix.h"
#include "kernels/product.h"

namespace mess::mx {

/// a b, with the rate of a. Each row depends on that row of a alone, to the bit.
Matrix product(const Matrix& a, const Matrix& b);

/// The same, but each element depends on its row of a and its column of b alone, as a score must.
/// It is slower for a few columns.
Matrix uniform_product(const Matrix& a, const Matrix& b);

/// a' b, without making a'. Of a matrix with itself, only half is computed.
Matrix transposed_product(const Matrix& a, const Matrix& b);

template <class T>
void multiply_in_blocks(const kernels::Product<T>& whole);

}  // namespace mess::mx
