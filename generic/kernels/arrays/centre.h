// Frames less a centre, in the padded rows that the modelling kernels take.
#pragma once

#include "base/index.h"

namespace mess::kernels {

/// Writes `count` contiguous rows of `dims`, each less `centre`, to rows that lie `stride` apart.
void centre_rows(const float* rows, Index count, Index dims, const float* centre, float* out,
                 Index stride);

/// out[i] = x[i] - centres[i], rounded once.
void subtract_doubles(const float* x, const double* centres, Index count, float* out);
void subtract_doubles(const double* x, const double* centres, Index count, double* out);

}  // namespace mess::kernels
