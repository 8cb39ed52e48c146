// Copies of many rows, which may be too short to repay a call to the library each.
#pragma once

#include <algorithm>
#include <cstring>

#include "base/cancel.h"
#include "mx/axis.h"

namespace mess::mx {

/// Calls visit(r) for `count` rows of that width, in order, and can be cancelled.
template <class Visit>
void for_each_row(Index count, Index width, Visit visit) {
  const Index block = count * width < 32768 ? count : lines_per_task(width);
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
  constexpr Index element = sizeof(*to(0));
  // The last piece steps back, over what is done already.
  const auto in_pieces = [&]<Index Piece>() {
    for_each_row(count, width, [=](Index r) {
      const auto* source = from(r);
      auto* target = to(r);
      for (Index c = 0; c < width - Piece; c += Piece) {
        std::memcpy(target + c, source + c, Piece * element);
      }
      std::memcpy(target + width - Piece, source + width - Piece, Piece * element);
    });
  };
  if (width == 0 || width * element > 256) {
    for_each_row(count, width, [=](Index r) { std::copy_n(from(r), width, to(r)); });
  } else if (width >= 8) {
    in_pieces.template operator()<8>();
  } else if (width >= 2) {
    in_pieces.template operator()<2>();
  } else {
    constexpr Index abreast = 4;  // one element would not pay for its turn of the loop
    for_each_row(count / abreast, abreast, [=](Index group) {
#pragma GCC unroll 4
      for (Index i = 0; i < abreast; ++i) {
        *to(group * abreast + i) = *from(group * abreast + i);
      }
    });
    for (Index r = count - count % abreast; r < count; ++r) {
      *to(r) = *from(r);
    }
  }
}

/// A function from r to the row that lies r strides after the first.
template <class T>
auto strided(T* first, Index stride) {
  return [=](Index r) { return first + r * stride; };
}

}  // namespace mess::mx
