// What the system says of memory: how much this process may have, and how much it has.
#pragma once

#include <string>

#include "base/index.h"

namespace mess {

#ifdef MESS_SANITIZE
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

Index installed_memory();

/// Fails with Fault::limit if no block may be that large, whether it stays in memory or spills.
void require_allocatable(double bytes);

/// The least of the machine's memory, the limits of the process's control groups and of those above
/// them, and its Slurm allocation. `root` holds proc/ and sys/.
Index allowed_memory(const std::string& root = "");

/// Zero where the system does not say, and under a sanitizer, whose memory swamps the program's.
struct Resident {
  Index total = 0;
  Index files = 0;  ///< the part that is mapped from files: code and scratch space
};
Resident resident_memory();

/// The most that has been resident since the program started.
Index peak_memory();

}  // namespace mess
