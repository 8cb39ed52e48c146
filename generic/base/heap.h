// Blocks of ordinary memory, of which the unused ones wait for the next request of their size.
// Thread-safe.
#pragma once

#include "base/index.h"

namespace mess::heap {

/// A waiting block of exactly this size, or null.
void* reuse(Index bytes);

/// A new block, or null if all blocks together would then take more than `limit`.
void* take(Index bytes, Index limit);

/// Lets the block wait, and frees others so that at most `limit` bytes do. Each thread may keep a
/// thirty-second of that besides.
void give(void* block, Index bytes, Index limit) noexcept;

/// Frees waiting blocks down to `limit` bytes, and returns what the C library holds to the system.
void trim(Index limit);

/// Of all blocks, and of those that wait.
Index bytes();
Index waiting_bytes();

}  // namespace mess::heap
