#include "base/pool.h"

#include <sys/mman.h>
#include <unistd.h>

#include <bit>
#include <cstdlib>
#include <map>
#include <mutex>
#include <new>
#include <utility>

#include "base/error.h"

namespace mess {
namespace {

constexpr Index vector_alignment = 64;
constexpr Index huge_page = Index{2} << 20;

// AddressSanitizer sees an overrun or a stale pointer only if each buffer is exact and fresh.
#ifdef MESS_SANITIZE
constexpr bool reuses_buffers = false;
#else
constexpr bool reuses_buffers = true;
#endif

/// Rounds up to one of eight sizes an octave, so that similar requests share buffers.
Index size_class(Index bytes) {
  const auto octave = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(bytes)));
  return round_up(std::max<Index>(bytes, 1), std::max(vector_alignment, octave / 8));
}

/// Links the spare buffers of one size through their own first bytes.
struct Spare {
  Spare* next;
};

class Pool {
 public:
  void* take(Index capacity) {
    const std::lock_guard lock(mutex_);
    Spare*& first = spares_[capacity];
    return first != nullptr ? pop(first, capacity) : nullptr;
  }

  void give(void* memory, Index capacity) noexcept {
    if (!reuses_buffers || capacity > pool_limit_bytes) {
      std::free(memory);
      return;
    }
    const std::lock_guard lock(mutex_);
    for (auto size = spares_.rbegin(); bytes_ + capacity > pool_limit_bytes;) {
      if (size->second != nullptr) {
        std::free(pop(size->second, size->first));
      } else {
        ++size;
      }
    }
    Spare*& first = spares_.find(capacity)->second;  // `take` made the entry
    first = new (memory) Spare{first};
    bytes_ += capacity;
  }

  Index bytes() {
    const std::lock_guard lock(mutex_);
    return bytes_;
  }

 private:
  void* pop(Spare*& first, Index capacity) {
    bytes_ -= capacity;
    return std::exchange(first, first->next);
  }

  std::mutex mutex_;
  std::map<Index, Spare*> spares_;
  Index bytes_ = 0;
};

/// Never destroyed: matrices may outlive every static object.
Pool& pool() {
  static auto* const instance = new Pool;
  return *instance;
}

void* fresh_memory(Index capacity) {
  const bool huge = capacity >= 2 * huge_page;
  void* memory = nullptr;
  if (posix_memalign(&memory, huge ? huge_page : vector_alignment, capacity) != 0) {
    throw std::bad_alloc();
  }
#ifdef MADV_HUGEPAGE
  if (huge) {
    madvise(memory, capacity, MADV_HUGEPAGE);
  }
#endif
  return memory;
}

}  // namespace

Index pooled_bytes() { return pool().bytes(); }

void ReturnToPool::operator()(void* memory) const noexcept { pool().give(memory, capacity); }

void require_memory(double bytes) {
  // The kernel promises more than it has, and kills the process that takes it at its word.
  static const auto installed =
      static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  require(bytes <= installed / 2, Fault::limit, "cannot allocate ", bytes,
          " bytes, which is over half of this machine's memory");
}

Memory allocate(Index rows, Index cols, Index element_bytes) {
  require(rows >= 0 && cols >= 0, Fault::shape, "sizes must not be negative: ", rows, " x ", cols);
  // An empty side counts as one, which bounds the loops over the other.
  require_memory(static_cast<double>(std::max<Index>(rows, 1)) *
                 static_cast<double>(std::max<Index>(cols, 1)) *
                 static_cast<double>(element_bytes));
  const Index bytes = rows * cols * element_bytes;
  const Index capacity = reuses_buffers ? size_class(bytes) : bytes;
  void* spare = reuses_buffers ? pool().take(capacity) : nullptr;
  return {spare != nullptr ? spare : fresh_memory(capacity), ReturnToPool{capacity}};
}

}  // namespace mess
