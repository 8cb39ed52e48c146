#include "base/pool.h"

#include <sys/mman.h>

#include <bit>
#include <limits>

#include "base/array.h"
#include "base/budget.h"
#include "base/error.h"
#include "base/heap.h"
#include "base/machine.h"
#include "base/scratch.h"

namespace mess {
namespace {

constexpr Index vector_alignment = 64;
/// A smaller block is not worth spilling: its handle takes as much.
constexpr Index least_spilled = 512;

/// Rounds up to one of eight sizes an octave, so that similar requests share buffers.
Index size_class(Index bytes) {
  const auto octave = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(bytes)));
  return round_up(std::max<Index>(bytes, 1), std::max(vector_alignment, octave / 8));
}

void give_back(void* block, Index bytes, Index most_waiting) {
  if (!scratch::give(block, bytes)) {
    heap::give(block, bytes, most_waiting);
  }
}

}  // namespace

void* take_unpooled(Index bytes) {
  require_allocatable(static_cast<double>(bytes));
  keep_to_budget();
  const Index limit = bytes < least_spilled ? std::numeric_limits<Index>::max() : heap_limit(0.5);
  if (void* block = heap::take(bytes, limit)) {
    return block;
  }
  keep_to_budget_in_background();
  try {
    return scratch::take(bytes);
  } catch (const Error&) {
    // Without a disk, the work goes on for as long as it fits the budget.
    if (void* block = heap::take(bytes, heap_limit(0.875))) {
      return block;
    }
    throw;
  }
}

void give_unpooled(void* block, Index bytes) noexcept { give_back(block, bytes, -1); }

Index pooled_bytes() { return heap::waiting_bytes(); }

void ReturnToPool::operator()(void* memory) const noexcept {
  give_back(memory, capacity, sanitized ? -1 : waiting_limit());
}

void require_address_space(double bytes) {
  // Pages that are never touched cost nothing, but count against every limit.
  if (bytes >= 1e6) {
    const auto size = static_cast<std::size_t>(bytes);
    void* trial = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(trial != MAP_FAILED, Fault::limit, "out of memory");
    munmap(trial, size);
  }
}

void require_memory(double bytes) {
  require_allocatable(bytes);
  require_room(bytes);
  require_address_space(bytes);
}

Memory allocate(Index rows, Index cols, Index element_bytes) {
  require(rows >= 0 && cols >= 0, Fault::shape, "sizes must not be negative: ", rows, " x ", cols);
  // An empty side counts as one, which bounds the loops over the other.
  require_allocatable(static_cast<double>(std::max<Index>(rows, 1)) *
                      static_cast<double>(std::max<Index>(cols, 1)) *
                      static_cast<double>(element_bytes));
  // AddressSanitizer sees an overrun or a stale pointer only if each buffer is exact and fresh.
  const Index bytes = rows * cols * element_bytes;
  const Index capacity = sanitized ? bytes : size_class(bytes);
  void* spare = sanitized ? nullptr : heap::reuse(capacity);
  return {spare != nullptr ? spare : take_unpooled(capacity), ReturnToPool{capacity}};
}

}  // namespace mess
