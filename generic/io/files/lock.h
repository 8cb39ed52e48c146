// Mutual exclusion between processes.
#pragma once

#include "io/files/file.h"

namespace mess::io {

/// Waits for a file's lock, making the file if need be. The kernel releases the lock when its
/// holder dies, so a killed process blocks nobody.
class Lock {
 public:
  explicit Lock(const Path& path);

 private:
  File file_;
};

}  // namespace mess::io
