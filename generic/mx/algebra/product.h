// The matrix product, on all cores.
#pragma once

#include "data/matrix.h"

namespace mess::mx {

/// a b, with the rate of a. Each element depends on its row of a and its column of b alone, to the
/// bit, as a score must.
Matrix product(const Matrix& a, const Matrix& b);

/// a' b, without making a'. Of a matrix with itself, only half is computed.
Matrix transposed_product(const Matrix& a, const Matrix& b);

}  // namespace mess::mx
