#include "base/heap.h"

#include <malloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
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
  struct OfOneSize {
    Spare* first = nullptr;
    Index last_given = 0;
  };

  std::mutex mutex;
  std::map<Index, OfOneSize> by_size;
  Index bytes = 0;
  Index gifts = 0;

  void* pop(Spare*& first, Index size) {
    bytes -= size;
    return std::exchange(first, first->next);
  }

  /// The sizes that have waited longest go first, or earlier work would crowd out that in hand.
  void shrink_to(Index limit) {
    while (bytes > limit) {
      auto& [size, stalest] = *std::ranges::min_element(by_size, {}, [&](const auto& entry) {
        return entry.second.first != nullptr ? entry.second.last_given : gifts + 1;
      });
      while (bytes > limit && stalest.first != nullptr) {
        free_block(pop(stalest.first, size), size);
      }
    }
  }
};

/// Never destroyed: matrices may outlive every static object.
Spares& spares() {
  static auto* const instance = new Spares;
  return *instance;
}

void share(void* block, Index bytes, Index limit) noexcept {
  const std::lock_guard lock(spares().mutex);
  spares().shrink_to(limit - bytes);
  Spares::OfOneSize& same = spares().by_size.find(bytes)->second;  // `reuse` made the entry
  same = {new (block) Spare{same.first}, ++spares().gifts};
  spares().bytes += bytes;
}

/// The small blocks that this thread gave back last. They are still in its core's cache, and taking
/// one needs no lock.
class Recent {
 public:
  struct Block {
    void* memory = nullptr;
    Index bytes = 0;
  };

  Recent() = default;
  Recent(const Recent&) = delete;
  Recent& operator=(const Recent&) = delete;
  ~Recent() {
    ended = true;
    std::for_each_n(blocks_.begin(), count_, [](Block b) { free_block(b.memory, b.bytes); });
  }

  void* take(Index bytes) {
    for (Index i = count_ - 1; i >= 0; --i) {
      if (blocks_[i].bytes == bytes) {
        void* memory = blocks_[i].memory;
        std::shift_left(blocks_.begin() + i, blocks_.begin() + count_--, 1);
        return memory;
      }
    }
    return nullptr;
  }

  /// Returns the oldest block, if that had to make room.
  Block keep(Block block) {
    const Block oldest = count_ == std::ssize(blocks_) ? blocks_[0] : Block();
    if (oldest.memory != nullptr) {
      std::shift_left(blocks_.begin(), blocks_.begin() + count_--, 1);
    }
    blocks_[count_++] = block;
    return oldest;
  }

  /// Other thread-local objects may hold matrices, and be destroyed later.
  static inline thread_local bool ended = false;

 private:
  std::array<Block, 16> blocks_;
  Index count_ = 0;
};

thread_local Recent recent;

}  // namespace

void* reuse(Index bytes) {
  if (void* block = Recent::ended ? nullptr : recent.take(bytes)) {
    return block;
  }
  const std::lock_guard lock(spares().mutex);
  Spare*& first = spares().by_size[bytes].first;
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
  if (bytes > limit / 512 || Recent::ended) {
    share(block, bytes, limit);
  } else if (const Recent::Block oldest = recent.keep({block, bytes}); oldest.memory != nullptr) {
    share(oldest.memory, oldest.bytes, std::max(limit, oldest.bytes));
  }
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
