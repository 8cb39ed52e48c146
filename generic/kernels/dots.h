// Inner products between long rows: a product with a transpose, with nothing to pack.
#pragma once

#include <span>

#include "base/index.h"

namespace mess::kernels {

/// out[i * stride + j] = a[i] . b[j], over `width` elements. Each depends on its two rows alone.
void row_dots(std::span<const float* const> a, std::span<const float* const> b, Index width,
              float* out, Index stride);
void row_dots(std::span<const double* const> a, std::span<const double* const> b, Index width,
              double* out, Index stride);

/// out[i] = row i . v, for `count` rows that lie together. Each depends on its own row alone.
void times_vector(const float* rows, Index count, std::span<const float> v, float* out);
void times_vector(const double* rows, Index count, std::span<const double> v, double* out);

}  // namespace mess::kernels
