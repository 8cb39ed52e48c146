// Loops over rows that can be cancelled.
#pragma once

#include <algorithm>

#include "base/cancel.h"
#include "mx/arrays/axis.h"

namespace mess::mx {

/// Calls visit(r) for `count` rows of that width, in order.
template <class Visit>
void for_each_row(Index count, Index width, Visit visit) {
  const Index block = lines_per_task(width);
  for (Index first = 0; first < count; first += block) {
    if (first > 0) {
      check_cancelled();
    }
    for (Index r = first, end = std::min(first + block, count); r < end; ++r) {
      visit(r);
    }
  }
}

/// Copies `width` elements from from(r) to to(r), for each of `count` rows in order.
template <class From, class To>
void copy_rows(Index count, Index width, From from, To to) {
  for_each_row(count, width, [=](Index r) { std::copy_n(from(r), width, to(r)); });
}

/// A function from r to the row that lies r strides after the first.
template <class T>
auto strided(T* first, Index stride) {
  return [=](Index r) { return first + r * stride; };
}

}  // namespace mess::mx
