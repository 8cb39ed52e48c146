#include "base/heap.h"

#include <malloc.h>
#include <sys/mman.h>

#include <atomic>
#include <cstdlib>
#include <map>
#include <mutex>
#include <new>
#include <utility>

namespace mess::heap {
namespace {

constexpr Index cache_line = 64;
constexpr Index huge_page = Index{2} << 20;

std::atomic<Index> taken_bytes{0};

void free_block(void* block, Index bytes) {
  std::free(block);
  taken_bytes -= bytes;
}

/// Links the spare blocks of one size through their own first bytes.
struct Spare {
  Spare* next;
};

struct Spares {
  std::mutex mutex;
  std::map<Index, Spare*> by_size;
  Index bytes = 0;

  void* pop(Spare*& first, Index size) {
    bytes -= size;
    return std::exchange(first, first->next);
  }

  /// The largest go first.
  void shrink_to(Index limit) {
    for (auto size = by_size.rbegin(); bytes > limit;) {
      if (size->second != nullptr) {
        free_block(pop(size->second, size->first), size->first);
      } else {
        ++size;
      }
    }
  }
};

/// Never destroyed: matrices may outlive every static object.
Spares& spares() {
  static auto* const instance = new Spares;
  return *instance;
}

}  // namespace

void* reuse(Index bytes) {
  const std::lock_guard lock(spares().mutex);
  Spare*& first = spares().by_size[bytes];
  return first != nullptr ? spares().pop(first, bytes) : nullptr;
}

void* take(Index bytes, Index limit) {
  if ((taken_bytes += bytes) > limit) {
    taken_bytes -= bytes;
    return nullptr;
  }
  const bool huge = bytes >= 2 * huge_page;
  void* block = nullptr;
  if (posix_memalign(&block, huge ? huge_page : cache_line, bytes) != 0) {
    taken_bytes -= bytes;
    throw std::bad_alloc();
  }
  if (huge) {
    madvise(block, bytes, MADV_HUGEPAGE);
  }
  return block;
}

void give(void* block, Index bytes, Index limit) noexcept {
  if (bytes > limit) {
    free_block(block, bytes);
    return;
  }
  const std::lock_guard lock(spares().mutex);
  spares().shrink_to(limit - bytes);
  Spare*& first = spares().by_size.find(bytes)->second;  // `reuse` made the entry
  first = new (block) Spare{first};
  spares().bytes += bytes;
}

void trim(Index limit) {
  {
    const std::lock_guard lock(spares().mutex);
    spares().shrink_to(limit);
  }
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

Index bytes() { return taken_bytes; }

Index waiting_bytes() {
  const std::lock_guard lock(spares().mutex);
  return spares().bytes;
}

}  // namespace mess::heap
