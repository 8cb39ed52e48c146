// Aligned memory from a bounded pool, so that a loop reuses its buffers and does not fault fresh
// pages in on every pass. Thread-safe.
#pragma once

#include <algorithm>
#include <memory>

#include "base/index.h"

namespace mess {

/// The most that the pool keeps of memory that nothing uses.
constexpr Index pool_limit_bytes = Index{256} << 20;

/// Bytes that wait in the pool now.
Index pooled_bytes();

struct ReturnToPool {
  Index capacity = 0;
  void operator()(void* memory) const noexcept;
};
using Memory = std::unique_ptr<void, ReturnToPool>;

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
