// The rank of a value within a window, by counting. That takes no branch and keeps no order, and
// so beats a sorted window of some hundreds.
#pragma once

#include <cstdint>
#include <span>

#include "base/index.h"

namespace mess::kernels {

/// out[t] = how many of the `span` values from pool + starts[t] on lie below x[t], less how many
/// lie above it. No value may be NaN.
void balances(const float* x, const float* pool, std::span<const Index> starts, Index span,
              std::int32_t* out);
void balances(const double* x, const double* pool, std::span<const Index> starts, Index span,
              std::int32_t* out);

}  // namespace mess::kernels
