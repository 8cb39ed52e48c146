#include "memory/machine.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "catch.h"

namespace mess::test {

TEST_CASE("the memory allowed is the least limit on the way to the process's control group") {
  const std::filesystem::path root =
      std::filesystem::temp_directory_path() / ("mess-cgroups-" + std::to_string(getpid()));
  const auto put = [&](const char* file, const char* content) {
    std::filesystem::create_directories((root / file).parent_path());
    std::ofstream(root / file) << content;
  };
  put("proc/self/cgroup", "0::/jobs/7/step\n");
  put("sys/fs/cgroup/jobs/7/step/memory.max", "max\n");
  put("sys/fs/cgroup/jobs/7/memory.max", "3000\n");
  put("sys/fs/cgroup/jobs/memory.max", "5000\n");
  put("sys/fs/cgroup/jobs/8/memory.max", "1\n");
  CHECK(allowed_memory(root) == 3000);
  // A container sees its own group as the root.
  put("sys/fs/cgroup/memory.high", "2000\n");
  CHECK(allowed_memory(root) == 2000);
  put("proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n");
  put("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "4000\n");
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  CHECK(allowed_memory(root) == 4000);
  std::filesystem::remove_all(root);
}

}  // namespace mess::test
