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

/// Filters by the polynomial f(order, span); by default, the slope in units per row.
Matrix delta(const Matrix& x, const PolynomialOptions& options);

}  // namespace mess::form
