// Loops on all cores whose results do not depend on the number of threads: work is cut by size
// alone, and partial sums are added in a fixed order.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "base/index.h"

namespace mess {

/// The number of threads in use, for the whole process.
Index thread_count();
void set_thread_count(Index count);

/// For work under a lock: while it waits for its own loops, the thread takes no other step, which
/// might want that lock.
void isolated(const std::function<void()>& work);

/// Runs body(0) ... body(count - 1). If several throw, the lowest one's exception comes out.
void parallel_for(Index count, const std::function<void(Index)>& body);

/// The same by reference, since copying a closure would allocate.
template <class Body>
void parallel_for(Index count, const Body& body) {
  parallel_for(count, std::function<void(Index)>(std::cref(body)));
}

/// Runs body(first, size) over consecutive blocks that cover 0 ... count - 1.
template <class Body>
void parallel_blocks(Index count, Index block, const Body& body) {
  parallel_for(divide_up(count, block),
               [&](Index b) { body(b * block, std::min(block, count - b * block)); });
}

/// The sum, by +=, of part(first, size) over consecutive blocks, added in a balanced tree.
template <class Part>
auto parallel_sum(Index count, Index block, const Part& part, Index first = 0)
    -> decltype(part(first, count)) {
  if (count <= block) {
    return part(first, count);
  }
  const Index split = divide_up(count, block) / 2 * block;
  std::optional<decltype(part(first, count))> left;
  std::optional<decltype(part(first, count))> right;
  parallel_for(2, [&](Index half) {
    if (half == 0) {
      left.emplace(parallel_sum(split, block, part, first));
    } else {
      right.emplace(parallel_sum(count - split, block, part, first + split));
    }
  });
  *left += *right;
  return std::move(*left);
}

}  // namespace mess
