#include "io/file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <random>
#include <system_error>

#include "base/cancel.h"
#include "base/error.h"
#include "base/pool.h"

namespace mess::io {
namespace {

/// The most that one system call moves, so that a cancel is seen soon.
constexpr std::size_t bytes_at_once = 4 << 20;

void write_all(int descriptor, const Path& path, const std::vector<std::string_view>& pieces) {
  for (std::string_view rest : pieces) {
    while (!rest.empty()) {
      check_cancelled();
      const ssize_t written = write(descriptor, rest.data(), std::min(rest.size(), bytes_at_once));
      if (written < 0 && errno != EINTR) {
        fail_on_file("write", path);
      }
      rest.remove_prefix(std::max<ssize_t>(written, 0));
    }
  }
}

/// Waits until the bytes are on the disk, and returns 0 or the error's number.
int flush(const std::shared_ptr<const File>& file) {
  const bool large = lseek(file->descriptor(), 0, SEEK_CUR) > static_cast<off_t>(bytes_at_once);
  return abandonable(large, [file] { return fsync(file->descriptor()) == 0 ? 0 : errno; });
}

}  // namespace

void fail_on_file(std::string_view verb, const Path& path) {
  const std::string reason = lower_case(std::generic_category().message(errno));
  fail(Fault::io, "cannot ", verb, " ", quote(path.native()), ": ", reason);
}

File::File(const Path& path, int flags)
    : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}

File::File(const Path& path) : File(path, O_RDONLY) {
  struct stat status {};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) {
    fail_on_file("read", path);
  }
  if (S_ISDIR(status.st_mode)) {
    errno = EISDIR;
    fail_on_file("read", path);
  }
}

File::~File() {
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
}

std::string read_file(const Path& path) {
  const File file(path);
  struct stat status {};
  fstat(file.descriptor(), &status);
  std::string content;
  require_memory(static_cast<double>(status.st_size));
  // One byte more than the size shows the end without growing; a pipe has no size, and grows.
  content.reserve(status.st_size + 1);
  for (std::size_t used = 0;;) {
    if (used == content.capacity()) {
      require_memory(2 * static_cast<double>(used));
      content.reserve(2 * used + 65536);
    }
    content.resize(std::min(content.capacity(), used + bytes_at_once));
    check_cancelled();
    if (pollfd input{file.descriptor(), POLLIN, 0};
        !S_ISREG(status.st_mode) && poll(&input, 1, 10) <= 0) {
      continue;
    }
    const ssize_t got = read(file.descriptor(), &content[used], content.size() - used);
    if (got == 0) {
      content.resize(used);
      return content;
    }
    if (got < 0 && errno != EINTR) {
      fail_on_file("read", path);
    }
    used += std::max<ssize_t>(got, 0);
  }
}

void write_file(const Path& path, const std::vector<std::string_view>& pieces) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {  // a terminal or a pipe cannot be replaced
    const File file(path, O_WRONLY);
    if (file.descriptor() < 0) {
      fail_on_file("write", path);
    }
    write_all(file.descriptor(), path, pieces);
    return;
  }
  const Path target = exists ? std::filesystem::canonical(path) : path;
  // A process number alone repeats, in containers and among machines that share a folder.
  const Path draft =
      target.parent_path() / text(".mess-", getpid(), "-", std::random_device()(), ".part");
  try {
    const auto file = std::make_shared<const File>(draft, O_WRONLY | O_CREAT | O_EXCL);
    if (file->descriptor() < 0 ||
        (exists && (access(target.c_str(), W_OK) != 0 ||
                    fchmod(file->descriptor(), old.st_mode & 0777U) != 0))) {
      fail_on_file("write", path);
    }
    write_all(file->descriptor(), path, pieces);
    check_cancelled();
    errno = flush(file);
    if (errno != 0 || rename(draft.c_str(), target.c_str()) != 0) {
      fail_on_file("write", path);
    }
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

std::string extension_of(const Path& path) { return lower_case(path.extension().native()); }

}  // namespace mess::io
