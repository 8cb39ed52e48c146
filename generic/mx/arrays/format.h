// A matrix as text for people.
#pragma once

#include <string>

#include "data/matrix.h"

namespace mess::mx {

struct FormatOptions {
  Index digits = 5;  ///< significant ones
  Index edge = 4;    ///< rows and columns shown at each end of a long side
};

/// A line with the shape, type and rate, then aligned rows, with "..." for what is left out.
std::string format(const Matrix& x, const FormatOptions& options);

}  // namespace mess::mx
