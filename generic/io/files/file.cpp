#include "io/files/file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <thread>

#include "base/cancel.h"
#include "base/error.h"
#include "io/files/draft.h"
#include "memory/buffer.h"

namespace mess::io {
namespace {

/// The most that one system call moves, so that a cancel is seen soon.
constexpr std::size_t bytes_at_once = 4 << 20;
/// The size from which a file takes some milliseconds to free.
constexpr off_t long_to_free = 32 << 20;

void write_all(int descriptor, const Path& path, const std::vector<std::string_view>& pieces) {
  for (std::string_view rest : pieces) {
    while (!rest.empty()) {
      check_cancelled();
      const ssize_t written = write(descriptor, rest.data(), std::min(rest.size(), bytes_at_once));
      if (written < 0 && errno == EAGAIN) {
        pollfd output{descriptor, POLLOUT, 0};
        poll(&output, 1, 10);
      } else if (written < 0 && errno != EINTR) {
        fail_on_file("write", path);
      }
      rest.remove_prefix(std::max<ssize_t>(written, 0));
    }
  }
}

off_t length_of(const File& draft) { return lseek(draft.descriptor(), 0, SEEK_CUR); }

/// Closing a file that has lost its name frees every page, which takes too long to wait for.
void close_in_background(std::shared_ptr<const File> file) {
  try {
    std::thread([last = std::move(file)] {}).detach();
  } catch (const std::system_error&) {
    // With no thread to be had, it has been closed here.
  }
}

/// Waits until the bytes are on the disk, and returns 0 or the error's number.
int flush(const std::shared_ptr<const File>& file) {
  const bool large = length_of(*file) > static_cast<off_t>(bytes_at_once);
  return abandonable(large, [file] { return fsync(file->descriptor()) == 0 ? 0 : errno; });
}

/// Tcl takes the bytes of a name that is not UTF-8 for Latin-1, and then spells it otherwise.
bool has_latin1_twin(const Path& path) {
  std::error_code ignored;
  Path found;
  for (const Path& part : path) {
    if (!std::filesystem::exists(found / part, ignored)) {
      std::string bytes = part;
      for (std::size_t i = 0; (i = bytes.find_first_of("\xC2\xC3", i)) < bytes.size() - 1; ++i) {
        bytes.replace(i, 2, 1, static_cast<char>(bytes[i + 1] + (bytes[i] == '\xC3' ? 0x40 : 0)));
      }
      return std::filesystem::exists(found / bytes, ignored);
    }
    found /= part;
  }
  return false;
}

}  // namespace

void fail_on_file(std::string_view verb, const Path& path) {
  const int error = errno;
  fail(Fault::io, "cannot ", verb, " ", quote(path.native()), ": ",
       error == ENOENT && has_latin1_twin(path)
           ? "its name is in Latin-1 or another encoding than UTF-8: rename it, as convmv does"
           : lower_case(std::generic_category().message(error)));
}

void announce_reading(const Path& path) {
  if (const Watch* watch = Watched::current(); watch != nullptr && watch->before_reading) {
    watch->before_reading(path);
  }
}

std::optional<FileIdentity> identity_of(const Path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode)
             ? std::optional(FileIdentity(status.st_dev, status.st_ino))
             : std::nullopt;
}

bool is_same_file(const Path& a, const Path& b) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  return fs::exists(a, ignored) ? identity_of(a) && identity_of(a) == identity_of(b)
                                : fs::weakly_canonical(fs::absolute(a), ignored) ==
                                      fs::weakly_canonical(fs::absolute(b), ignored);
}

File::File(const Path& path, int flags)
    : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}

File::File(const Path& path) : File((announce_reading(path), path), O_RDONLY | O_NONBLOCK) {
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

std::size_t File::read_some(char* to, std::size_t most, const Path& name) const {
  for (pollfd input{descriptor_, POLLIN, 0};;) {
    check_cancelled();
    if (poll(&input, 1, 10) <= 0) {
      continue;
    }
    if (const ssize_t got = read(descriptor_, to, std::min(most, bytes_at_once)); got >= 0) {
      return got;
    }
    if (errno != EINTR && errno != EAGAIN) {
      fail_on_file("read", name);
    }
  }
}

std::string File::read_rest(const Path& name) const {
  struct stat status {};
  fstat(descriptor_, &status);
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
    const std::size_t got = read_some(&content[used], content.size() - used, name);
    if (got == 0) {
      content.resize(used);
      return content;
    }
    used += got;
  }
}

std::string read_file(const Path& path) { return File(path).read_rest(path); }

void write_file(const Path& path, const std::vector<std::string_view>& pieces) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {  // a terminal or a pipe cannot be replaced
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
      check_cancelled();
      const File file(path, O_WRONLY | O_NONBLOCK);
      if (file.descriptor() >= 0) {
        write_all(file.descriptor(), path, pieces);
        return;
      }
      if (errno != ENXIO || !S_ISFIFO(old.st_mode)) {  // else its reader has yet to come
        fail_on_file("write", path);
      }
    }
  }
  const Path target = exists ? std::filesystem::canonical(path) : path;
  std::shared_ptr<const File> file;
  try {
    const Draft draft(target.parent_path());
    file = draft.file();
    if (file->descriptor() < 0 ||
        (exists && (access(target.c_str(), W_OK) != 0 ||
                    fchmod(file->descriptor(), old.st_mode & 0777U) != 0))) {
      fail_on_file("write", path);
    }
    write_all(file->descriptor(), path, pieces);
    check_cancelled();
    auto replaced =
        old.st_size > long_to_free ? std::make_shared<const File>(target, O_PATH) : nullptr;
    errno = flush(file);
    if (errno != 0 || rename(draft.path().c_str(), target.c_str()) != 0) {
      fail_on_file("write", path);
    }
    if (replaced) {
      close_in_background(std::move(replaced));
    }
  } catch (const Cancelled&) {
    if (length_of(*file) > long_to_free) {
      close_in_background(std::move(file));
    }
    throw;
  }
}

std::string extension_of(const Path& path) { return lower_case(path.extension().native()); }

}  // namespace mess::io
