// The matrix product, on all cores.
#pragma once

#include "base/matrix.h"

namespace mess::mx {

/// a b, with the rate of a. Each row depends on that row of a alone, to the bit.
Matrix product(const Matrix& a, const Matrix& b);

/// a' b, without making a'. Of a matrix with itself, only half is computed.
Matrix transposed_product(const Matrix& a, const Matrix& b);

}  // namespace mess::mx
