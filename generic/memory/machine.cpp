#include "memory/machine.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "base/error.h"

namespace mess {
namespace {

/// A limit of 0 is none.
Index lower_limit(Index limit, Index other) { return other > 0 ? std::min(limit, other) : limit; }

Index number_in_file(const std::string& path) {
  Index number = 0;
  std::ifstream(path) >> number;
  return number;
}

Index number_in_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::clamp(std::strtol(value, nullptr, 10), 0L, 1L << 30) : 0;
}

Index slurm_megabytes() {
  const Index node = number_in_variable("SLURM_MEM_PER_NODE");
  const Index cpus = std::max<Index>(1, number_in_variable("SLURM_CPUS_ON_NODE"));
  return node > 0 ? node : std::min(number_in_variable("SLURM_MEM_PER_CPU") * cpus, Index{1} << 30);
}

}  // namespace

Index installed_memory() {
  static const Index bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return bytes;
}

void require_allocatable(double bytes) {
  require(bytes <= static_cast<double>(installed_memory()) / 2, Fault::limit, "cannot allocate ",
          bytes, " bytes, which is over half of this machine's memory");
}

Index allowed_memory(const std::string& root) {
  Index limit = lower_limit(installed_memory(), slurm_megabytes() << 20);
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);) {
    const auto apply = [&](const std::string& mount, const std::string& file) {
      for (std::size_t end = 0; end != std::string::npos; end = group.find('/', end + 1)) {
        limit =
            lower_limit(limit, number_in_file(text(root, mount, group.substr(0, end + 1), file)));
      }
    };
    group += '/';
    if (controllers.empty()) {
      apply("/sys/fs/cgroup", "memory.max");
      apply("/sys/fs/cgroup", "memory.high");
    } else if (controllers == "memory") {
      apply("/sys/fs/cgroup/memory", "memory.limit_in_bytes");
    }
  }
  return limit;
}

Resident resident_memory() {
  Index mapped = 0;
  Resident pages;
  if (!sanitized) {
    std::ifstream("/proc/self/statm") >> mapped >> pages.total >> pages.files;
  }
  const Index page = sysconf(_SC_PAGESIZE);
  return {pages.total * page, pages.files * page};
}

// Not from getrusage, whose figure includes that of the process before `exec`.
Index peak_memory() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  Index kilobytes = 0;
  status >> kilobytes;
  return sanitized ? 0 : kilobytes << 10;
}

}  // namespace mess
