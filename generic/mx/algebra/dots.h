// Inner products between rows of floats, on all cores.
#pragma once

#include "data/matrix.h"

namespace mess::mx {

/// Rows that need not lie together.
using FloatRows = std::vector<const float*>;

FloatRows float_rows(const Matrix& x);

/// a b', in float.
Matrix dots(const FloatRows& a, const FloatRows& b, Index width);
Matrix dots(const Matrix& a, const Matrix& b);

}  // namespace mess::mx
