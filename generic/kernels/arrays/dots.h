// Inner products between long rows: a product with a transpose, with nothing to pack.
#pragma once

#include <span>

#include "base/index.h"

namespace mess::kernels {

/// out[i * stride + j] = a[i] . b[j], over `width` elements. Each depends on its two rows alone.
void row_dots(std::span<const float* const> a, std::span<const float* const> b, Index width,
              float* out, Index stride);

}  // namespace mess::kernels
