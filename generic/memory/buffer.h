// Aligned memory that counts towards the budget, and spills to disk beyond it. It comes from
// oneTBB's allocator, which hands freed blocks out again without faulting fresh pages in.
// Thread-safe.
#pragma once

#include <algorithm>
#include <memory>

#include "base/index.h"

namespace mess {

/// The bytes of all blocks that have not spilled.
Index heap_bytes();

/// Returns the memory that the allocators hold unused to the system.
void trim_heap();

/// A bare block, for `Array`.
void* take_block(Index bytes);
void give_block(void* block, Index bytes) noexcept;

struct GiveBlock {
  Index bytes = 0;
  void operator()(void* block) const noexcept { give_block(block, bytes); }
};
using Memory = std::unique_ptr<void, GiveBlock>;

/// Fails with Fault::limit unless that many bytes can be mapped. Tcl and FFTW end the process when
/// they cannot allocate, so what they will need is tried first.
void require_address_space(double bytes);

/// Fails with Fault::limit unless there is room for that many bytes that cannot spill.
void require_memory(double bytes);

/// Uninitialised memory for rows x cols elements, aligned for any vector.
Memory allocate(Index rows, Index cols, Index element_bytes);

/// A working array, uninitialised unless made by `zeros`.
template <class T>
class Buffer {
 public:
  explicit Buffer(Index rows, Index cols = 1) : memory_(allocate(rows, cols, sizeof(T))) {}

  static Buffer zeros(Index rows, Index cols = 1) {
    Buffer buffer(rows, cols);
    std::fill_n(buffer.data(), rows * cols, T{});
    return buffer;
  }

  T* data() { return static_cast<T*>(memory_.get()); }
  const T* data() const { return static_cast<const T*>(memory_.get()); }
  T& operator[](Index i) { return data()[i]; }
  const T& operator[](Index i) const { return data()[i]; }

 private:
  Memory memory_;
};

}  // namespace mess
