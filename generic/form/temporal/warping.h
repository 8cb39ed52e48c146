// Feature warping: each column is mapped, by rank, onto the standard normal distribution.
#pragma once

#include <optional>

#include "data/matrix.h"

namespace mess::form {

struct WarpingOptions {
  /// Marked rows in a window that starts span / 2 before each row, and is pushed back inside at the
  /// ends.
  std::optional<Index> span;
};

/// y = probit((R - 1/2) / N), where R counts from 1 among the N values of the window, and ties
/// share their mean rank. Windows hold only the rows that the mask marks, or all if it marks none.
/// Any other row takes the rank halfway between its neighbours in value, kept within 1 to N.
Matrix warp(const Matrix& x, const std::optional<Matrix>& mask, const WarpingOptions& options);

}  // namespace mess::form
