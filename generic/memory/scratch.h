// Blocks of memory whose home is on disk, in mapped files that have no name and so go with the
// process. Their pages can leave memory at any moment, and come back when touched. Thread-safe.
#pragma once

#include "base/index.h"

namespace mess::scratch {

/// An aligned block with its disk space reserved. Fails with Fault::io if there is no room.
void* take(Index bytes);

/// False if the block is not one of these.
bool give(void* block, Index bytes) noexcept;

/// Drops every page from the process. No content changes, even while other threads write.
void shed();

/// Of the blocks in use, and of the files.
Index used_bytes();
Index file_bytes();

}  // namespace mess::scratch
