// A std::vector for what grows with a corpus: its elements count as matrices do, and can spill.
#pragma once

#include <vector>

#include "memory/buffer.h"

namespace mess {

template <class T>
struct Spilling {
  using value_type = T;

  Spilling() = default;
  template <class Other>
  explicit Spilling(const Spilling<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(take_block(bytes_of(count))); }
  void deallocate(T* block, std::size_t count) { give_block(block, bytes_of(count)); }
  bool operator==(const Spilling& other) const = default;

 private:
  static Index bytes_of(std::size_t count) { return static_cast<Index>(count * sizeof(T)); }
};

template <class T>
using Array = std::vector<T, Spilling<T>>;

}  // namespace mess
