// Filters that carry a state from row to row. Each lane takes a column.
#pragma once

#include "memory/buffer.h"

namespace mess::kernels {

/// y[t] is the value at `rank`, counted from 0 and interpolated, among rows t to t + span - 1 of x.
/// y has `rows` rows and x has span - 1 more, with no NaN. A row takes time in proportion to
/// `span`.
void moving_rank(const float* x, Index rows, Index cols, Index span, double rank, float* y);
void moving_rank(const double* x, Index rows, Index cols, Index span, double rank, double* y);

/// Recursive filters side by side: a column for each band, and zeros up to a whole vector.
struct Recursions {
  Recursions(Index coefficients, Index bands)
      : length(coefficients),
        width(round_up(bands, 8)),
        b(Buffer<double>::zeros(length, width)),
        a(Buffer<double>::zeros(length, width)),
        input_offset(Buffer<double>::zeros(width)),
        output_offset(Buffer<double>::zeros(width)) {}

  Index length;
  Index width;
  Buffer<double> b;
  Buffer<double> a;
  Buffer<double> input_offset;   ///< taken from x
  Buffer<double> output_offset;  ///< added to y
};

/// y[t] = sum of b[k] x[t - k] over k >= 0, less the sum of a[k] y[t - k] over k > 0: in double,
/// and in transposed direct form II. `state` has the shape of b, and is zeros for a start from
/// rest.
void recurse(const float* x, Index rows, Index cols, const Recursions& filters, double* state,
             float* y);
void recurse(const double* x, Index rows, Index cols, const Recursions& filters, double* state,
             double* y);

}  // namespace mess::kernels
