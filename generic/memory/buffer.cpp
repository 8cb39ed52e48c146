#include "memory/buffer.h"

#include <malloc.h>
#include <sys/mman.h>
#include <tbb/scalable_allocator.h>

#include <atomic>
#include <bit>
#include <limits>

#include "base/error.h"
#include "memory/budget.h"
#include "memory/machine.h"
#include "memory/scratch.h"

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

std::atomic<Index> taken_bytes{0};

/// Null if all blocks together would then take more than `limit`.
void* take_from_heap(Index bytes, Index limit) {
  if ((taken_bytes += bytes) > limit) {
    taken_bytes -= bytes;
    return nullptr;
  }
  constexpr Index page = 4096;
  const bool huge = bytes >= 1024 * page;
  void* block = nullptr;
  // AddressSanitizer watches only the C library's blocks.
  if ((sanitized ? posix_memalign : scalable_posix_memalign)(&block, huge ? page : vector_alignment,
                                                             std::max<Index>(bytes, 1)) != 0) {
    taken_bytes -= bytes;
    throw std::bad_alloc();
  }
  if (huge) {
    madvise(block, bytes, MADV_HUGEPAGE);
  }
  return block;
}

}  // namespace

void* take_block(Index bytes) {
  require_allocatable(static_cast<double>(bytes));
  keep_to_budget();
  const Index limit = bytes < least_spilled ? std::numeric_limits<Index>::max() : heap_limit(0.5);
  if (void* block = take_from_heap(bytes, limit)) {
    return block;
  }
  keep_to_budget_in_background();
  try {
    return scratch::take(bytes);
  } catch (const Error&) {
    // Without a disk, the work goes on for as long as it fits the budget.
    if (void* block = take_from_heap(bytes, heap_limit(0.875))) {
      return block;
    }
    throw;
  }
}

void give_block(void* block, Index bytes) noexcept {
  if (!scratch::give(block, bytes)) {
    (sanitized ? free : scalable_aligned_free)(block);
    taken_bytes -= bytes;
  }
}

Index heap_bytes() { return taken_bytes; }

void trim_heap() {
  scalable_free(scalable_malloc(1));  // before any allocation, oneTBB 2021.8 would hang in the next
  scalable_allocation_command(TBBMALLOC_CLEAN_ALL_BUFFERS, nullptr);
  malloc_trim(0);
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
  // AddressSanitizer sees an overrun only if each buffer is exact.
  const Index bytes = rows * cols * element_bytes;
  const Index capacity = sanitized ? bytes : size_class(bytes);
  return {take_block(capacity), GiveBlock{capacity}};
}

}  // namespace mess
