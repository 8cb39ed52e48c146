// Order statistics of a moving window: down each column, centred, with the end rows repeated.
#pragma once

#include "data/matrix.h"

namespace mess::form {

struct RankOptions {
  Index span = 5;  ///< rows in the window, an odd number
};

/// The value at rank fraction (span - 1), interpolated linearly: 0 gives the minimum, 0.5 the
/// median and 1 the maximum.
Matrix moving_quantile(const Matrix& x, double fraction, const RankOptions& options);

}  // namespace mess::form
