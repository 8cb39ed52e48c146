// The integer type of sizes and positions.
#pragma once

#include <cstddef>

namespace mess {

using Index = std::ptrdiff_t;

constexpr Index divide_up(Index count, Index unit) { return (count + unit - 1) / unit; }
constexpr Index round_up(Index count, Index unit) { return divide_up(count, unit) * unit; }

/// Whether the number is one of 0 ... size - 1.
constexpr bool is_position(double number, Index size) {
  return number >= 0 && number < static_cast<double>(size) &&
         number == static_cast<double>(static_cast<Index>(number));
}

}  // namespace mess
