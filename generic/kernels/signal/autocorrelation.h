// The first lags of a signal's autocorrelation, in double precision.
#pragma once

#include <array>

#include "base/index.h"

namespace mess::kernels {

constexpr Index lag_count = 12;

/// out[k] = the sum of x[n] x[n + k] for n below `count`, so x must go on for the longest lag.
void lag_products(const double* x, Index count, std::array<double, lag_count>& out);

}  // namespace mess::kernels
