// Sorts short lines by Batcher's merge exchange (Knuth, TAOCP 5.2.2, Algorithm M). Its steps do not
// depend on the data, so each lane can take a line.
#pragma once

#include "base/index.h"

namespace mess::kernels {

/// `count` lines of `length` elements, one after another and with no NaN. -0 counts as 0.
template <class T>
struct Sorting {
  const T* lines;
  Index count;
  Index length;
  bool decreasing;
  bool positions;  ///< gives where each element was, with equal ones in their order, not its value
  T* out;
};

/// Takes time in proportion to length log^2 length.
void sort_short_lines(const Sorting<float>& sorting);
void sort_short_lines(const Sorting<double>& sorting);

}  // namespace mess::kernels
