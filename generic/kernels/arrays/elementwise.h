// The element-wise operations of formulas. All follow IEEE 754 for NaN, infinities and overflow,
// and an element's result never depends on its neighbours.
#pragma once

#include <string_view>
#include <type_traits>

#include "base/index.h"

namespace mess::kernels {

/// A multiple of this many elements is whole vectors, which is the fastest.
constexpr Index vector_room = 16;

struct Operation {
  template <class T>
  using Kernel = void (*)(const T* a, const T* b, const T* c, T* out, Index count);

  /// Operands beyond the arity are ignored. `out` may be one of the operands.
  template <class T>
  void operator()(const T* a, const T* b, const T* c, T* out, Index count) const {
    if constexpr (std::is_same_v<T, float>) {
      on_floats(a, b, c, out, count);
    } else {
      on_doubles(a, b, c, out, count);
    }
  }

  /// The count, raised to fill the last vector.
  template <class T>
  Index filled(Index count) const {
    return round_up(count, divide_up(vector_bytes, sizeof(T)));
  }

  std::string_view name;
  Index arity;
  Index vector_bytes;
  Kernel<float> on_floats;
  Kernel<double> on_doubles;
};

/// The operator or function of that name and number of operands, or null.
const Operation* find_operation(std::string_view name, Index arity);

}  // namespace mess::kernels
