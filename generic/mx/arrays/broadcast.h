// Numbers, rows and columns that stand for a whole matrix by repeating.
#pragma once

#include <variant>

#include "data/matrix.h"

namespace mess::mx {

/// A number takes the type of the matrices it meets.
using Value = std::variant<double, Matrix>;

/// The shape, type and rate of a value or of a result yet to be computed.
struct Layout {
  Index rows = 1;
  Index cols = 1;
  Type type = Type::f32;
  double rate = 0;
};

Layout layout_of(const Value& value);

/// That of an element-wise result. Fails unless each side is equal or 1, and the rates agree.
Layout combined(const Layout& a, const Layout& b);

/// A number becomes 1 x 1, in double.
Matrix as_matrix(const Value& value);

/// Writes `count` elements, from `first` on, of the value repeated to a width of `cols`.
template <class T>
void spread(const Value& value, Index cols, Index first, Index count, T* out);

/// The value repeated to that layout; fails if it does not fit.
Matrix broadcast(const Value& value, const Layout& to);

}  // namespace mess::mx
