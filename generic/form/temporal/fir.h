// FIR filtering of trajectories: down each column, keeping the element type.
#pragma once

#include "form/temporal/design.h"

namespace mess::form {

struct FilterOptions {
  Index step = 1;  ///< keep rows 0, step, 2 step, ...
};

/// y[t] = sum over k of h[k] x[t + floor((L - 1) / 2) - k], with the end rows repeated. The taps
/// are one filter, or a column for each band.
Matrix filter(const Matrix& x, const Matrix& taps, const FilterOptions& options);

/// Only `count` rows of that result, from `first` on.
Matrix filter_rows(const Matrix& x, const Matrix& taps, const FilterOptions& options, Index first,
                   Index count);

/// Keeps the modulation frequencies between two cut-offs, with 50 dB stop bands. Such a filter can
/// be far longer than x, and would take repeated end rows for its mean, so x is extended by the
/// mean.
Matrix keep_band(const Matrix& x, const std::vector<double>& cutoffs);

/// Filters by the polynomial f(order, span); by default, the slope in units per row.
Matrix delta(const Matrix& x, const PolynomialOptions& options);

}  // namespace mess::form
