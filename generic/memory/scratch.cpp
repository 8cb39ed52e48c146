#include "memory/scratch.h"

#include <fcntl.h>
#include <linux/fs.h>
#include <linux/magic.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <map>
#include <mutex>
#include <set>
#include <system_error>

#include "base/error.h"

namespace mess::scratch {
namespace {

constexpr Index block_alignment = 64;
/// A process may have some 65000 mappings, which at this size hold 4 TB.
constexpr Index least_file = Index{64} << 20;
/// Empty files stay while no more than this is unused, so that a loop does not keep making them.
constexpr Index most_unused = 4 * least_file;
/// What is left of a disk for the results of the work, and for other programs.
constexpr Index disk_reserve = Index{256} << 20;

bool is_in_memory(const char* folder) {
  struct statfs disk {};
  return statfs(folder, &disk) == 0 && (disk.f_type == TMPFS_MAGIC || disk.f_type == RAMFS_MAGIC);
}

std::string scratch_folder() {
  const char* chosen = std::getenv("TMPDIR");
  return chosen != nullptr && *chosen != 0 && !is_in_memory(chosen) ? chosen : "/var/tmp";
}

int open_nameless(const std::string& folder) {
  int file = open(folder.c_str(), O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, 0600);
  if (file < 0) {  // as on network file systems
    std::string name = folder + "/mess-XXXXXX";
    file = mkostemp(name.data(), O_CLOEXEC);
    if (file >= 0) {
      unlink(name.c_str());
    }
  }
  return file;
}

/// Returns an error number. Writing through a mapping to space that is not there would be fatal,
/// and so would be asking for a longer file than the process may have.
int reserve(int file, Index bytes) {
  struct rlimit longest {};
  if (getrlimit(RLIMIT_FSIZE, &longest) == 0 && longest.rlim_cur < static_cast<rlim_t>(bytes)) {
    return EFBIG;
  }
  struct statfs disk {};
  if (fstatfs(file, &disk) == 0 &&
      static_cast<Index>(disk.f_bavail) * disk.f_bsize < bytes + disk_reserve) {
    return ENOSPC;
  }
  int in_place = FS_NOCOW_FL;  // or Btrfs would need new space for each write
  ioctl(file, FS_IOC_SETFLAGS, &in_place);
  int error = EINTR;
  while (error == EINTR) {
    error = posix_fallocate(file, 0, bytes);
  }
  return error;
}

char* map_new_file(Index bytes) {
  const std::string folder = scratch_folder();
  const auto refuse = [&](const std::string& cause) {
    fail(Fault::io, "cannot spill to ", quote(folder), ": ", cause,
         "; set TMPDIR to a folder on a disk with room, or raise the memory budget");
  };
  if (is_in_memory(folder.c_str())) {
    refuse("it is itself in memory");
  }
  const int file = open_nameless(folder);
  int error = file < 0 ? errno : reserve(file, bytes);
  void* start = nullptr;
  if (error == 0) {
    start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    error = start == MAP_FAILED ? errno : 0;
  }
  if (file >= 0) {
    close(file);
  }
  if (error != 0) {
    refuse(lower_case(std::generic_category().message(error)));
  }
  return static_cast<char*>(start);
}

std::atomic<Index> bytes_used{0};
std::atomic<Index> bytes_mapped{0};

/// Hands out the smallest gap that fits, and joins neighbouring gaps within a file.
class Space {
 public:
  void* take(Index bytes) {
    const std::lock_guard lock(mutex_);
    auto fit = gaps_by_size_.lower_bound({bytes, nullptr});
    if (fit == gaps_by_size_.end()) {
      const Index size = std::max(bytes, least_file);
      char* start = map_new_file(size);
      files_.emplace(start, size);
      bytes_mapped += size;
      add_gap(start, size);
      fit = gaps_by_size_.find({size, start});
    }
    char* block = fit->second;
    const Index rest = remove_gap(block) - bytes;
    if (rest > 0) {
      add_gap(block + bytes, rest);
    }
    bytes_used += bytes;
    return block;
  }

  bool give(char* block, Index bytes) {
    const std::lock_guard lock(mutex_);
    auto file = files_.upper_bound(block);
    if (file == files_.begin() || (--file, block - file->first >= file->second)) {
      return false;
    }
    const auto [start, size] = *file;
    bytes_used -= bytes;
    if (block + bytes < start + size && gaps_.contains(block + bytes)) {
      bytes += remove_gap(block + bytes);
    }
    if (const auto after = gaps_.upper_bound(block); block > start && after != gaps_.begin()) {
      if (const auto [before, length] = *std::prev(after); before + length == block) {
        block = before;
        bytes += remove_gap(before);
      }
    }
    if (bytes == size && bytes_mapped - bytes_used > most_unused) {
      munmap(start, size);
      files_.erase(file);
      bytes_mapped -= size;
    } else {
      add_gap(block, bytes);
    }
    return true;
  }

  void shed() {
    const std::lock_guard lock(mutex_);
    for (const auto& [start, size] : files_) {
      madvise(start, size, MADV_DONTNEED);
    }
  }

 private:
  void add_gap(char* start, Index size) {
    gaps_.emplace(start, size);
    gaps_by_size_.emplace(size, start);
  }

  Index remove_gap(char* start) {
    const Index size = gaps_.extract(start).mapped();
    gaps_by_size_.erase({size, start});
    return size;
  }

  std::mutex mutex_;
  std::map<char*, Index> files_;
  std::map<char*, Index> gaps_;
  std::set<std::pair<Index, char*>> gaps_by_size_;
};

/// Never destroyed: matrices may outlive every static object.
Space& space() {
  static auto* const instance = new Space;
  return *instance;
}

}  // namespace

void* take(Index bytes) { return space().take(round_up(bytes, block_alignment)); }

bool give(void* block, Index bytes) noexcept {
  try {
    return bytes_used > 0 &&
           space().give(static_cast<char*>(block), round_up(bytes, block_alignment));
  } catch (const std::bad_alloc&) {
    return true;  // with no memory to note the gap in, it stays unused
  }
}

void shed() { space().shed(); }

Index used_bytes() { return bytes_used; }
Index file_bytes() { return bytes_mapped; }

}  // namespace mess::scratch
