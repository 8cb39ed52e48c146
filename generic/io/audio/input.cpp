#include "io/audio/input.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/error.h"

namespace mess::io {

AudioInput::AudioInput(const Path& path) : name_(quote(path.native())), path_(path) {
  announce_reading(path);
  file_.emplace(path, O_RDONLY | O_NONBLOCK);  // opening a named pipe would wait for a writer
  struct stat status {};
  if (file_->descriptor() < 0 || fstat(file_->descriptor(), &status) != 0) {
    fail_on_file("read", path);
  }
  require(S_ISREG(status.st_mode), Fault::io, "cannot read ", name_, ": it is ",
          S_ISDIR(status.st_mode) ? "a directory" : "a pipe or device, for \"form receive\"");
  size_ = status.st_size;
  const Index wanted = std::min(size_, std::ssize(start_));
  at_hand_ = std::string_view(start_.data(), read_from_file(0, wanted, start_.data()));
}

AudioInput::AudioInput(std::string_view bytes, std::string name)
    : name_(std::move(name)), size_(std::ssize(bytes)), at_hand_(bytes) {}

Index AudioInput::read(Index offset, Index count, void* to) const {
  if (offset < 0 || offset >= size_ || count <= 0) {
    return 0;
  }
  count = std::min(count, size_ - offset);
  if (offset + count > std::ssize(at_hand_)) {
    return read_from_file(offset, count, static_cast<char*>(to));
  }
  return static_cast<Index>(at_hand_.copy(static_cast<char*>(to), count, offset));
}

std::string AudioInput::at(Index offset, Index count) const {
  std::string bytes(count, '\0');
  bytes.resize(read(offset, count, bytes.data()));
  return bytes;
}

Index AudioInput::read_from_file(Index offset, Index count, char* to) const {
  Index done = 0;
  while (file_ && done < count) {
    const ssize_t got = pread(file_->descriptor(), to + done, count - done, offset + done);
    if (got == 0) {
      break;
    }
    if (got < 0 && errno != EINTR) {
      fail_on_file("read", path_);
    }
    done += std::max<ssize_t>(got, 0);
  }
  return done;
}

}  // namespace mess::io
