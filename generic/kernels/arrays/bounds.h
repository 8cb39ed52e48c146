// Finds values that the other kernels must not be given.
#pragma once

#include "base/index.h"

namespace mess::kernels {

/// The position of the first value that is NaN or above `limit` in magnitude, or else `count`.
Index first_beyond(const float* x, Index count, float limit);
Index first_beyond(const double* x, Index count, double limit);

}  // namespace mess::kernels
