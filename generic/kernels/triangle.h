// Forward substitution in a few rows at once.
#pragma once

#include "base/index.h"

namespace mess::kernels {

/// The system L y = x. Any step may be negative, which makes an upper triangle a lower one.
struct Substitution {
  Index size;
  const double* l;
  Index row_step;
  Index col_step;
  bool unit;  ///< the diagonal is taken as ones
  double* x;  ///< a row for each of L's, which becomes y
  Index cols;
  Index stride;
};

constexpr Index most_substituted = 8;

/// The size must not be above `most_substituted`.
void substitute(const Substitution& system);

}  // namespace mess::kernels
