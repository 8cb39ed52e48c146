// Removing what stays the same through an utterance, or changes only slowly.
#pragma once

#include <optional>

#include "data/matrix.h"

namespace mess::form {

struct MeanOptions {
  /// Rows in a window that starts span / 2 before each row, and is pushed back inside at the ends.
  std::optional<Index> span;
  bool variance = false;  ///< also divide by the standard deviation; 0 where there is none
};

/// Each column less its mean over the rows that the mask marks. A window with no such row takes
/// those of the whole utterance, and an utterance with none takes all its rows.
Matrix subtract_mean(const Matrix& x, const std::optional<Matrix>& mask = {},
                     const MeanOptions& options = {});

}  // namespace mess::form
