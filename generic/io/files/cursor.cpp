#include "io/files/cursor.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/cancel.h"

namespace mess::io {
namespace {

constexpr Index window_bytes = 4096;
constexpr Index bytes_between_checks = Index{16} << 20;

}  // namespace

Cursor::Cursor(const Path& path) : path_(path), file_(path) {
  struct stat status {};
  fstat(file_.descriptor(), &status);
  if (!S_ISREG(status.st_mode)) {
    window_ = file_.read_rest(path);
  }
  size_ = S_ISREG(status.st_mode) ? status.st_size : std::ssize(window_);
}

Index Cursor::line() const {
  Index line = 1;
  std::array<char, window_bytes> bytes{};
  for (Index from = 0; from < position_; from += window_bytes) {
    const Index count = std::min(window_bytes, position_ - from);
    copy_bytes(from, count, bytes.data());
    line += std::count(bytes.begin(), bytes.begin() + count, '\n');
  }
  return line;
}

Index Cursor::skip(double bytes) {
  require(bytes <= static_cast<double>(left()), Fault::format, "it is truncated: it has ", size_,
          " bytes, and needs ", static_cast<double>(position_) + bytes);
  position_ += static_cast<Index>(bytes);
  return position_ - static_cast<Index>(bytes);
}

std::string_view Cursor::peek(Index count) {
  count = std::min(count, left());
  if (position_ + count > window_start_ + std::ssize(window_)) {
    std::string bytes(std::min(std::max(count, window_bytes), left()), '\0');
    copy_bytes(position_, std::ssize(bytes), bytes.data());
    window_ = std::move(bytes);
    window_start_ = position_;
  }
  return std::string_view(window_).substr(position_ - window_start_, count);
}

std::string_view Cursor::take(Index count) {
  const std::string_view bytes = peek(count <= left() ? count : 0);
  skip(static_cast<double>(count));
  return bytes;
}

bool Cursor::accept(std::string_view expected) {
  const bool found = peek(std::ssize(expected)) == expected;
  position_ += found ? std::ssize(expected) : 0;
  return found;
}

void Cursor::copy_bytes(Index from, Index count, char* out) const {
  if (from >= window_start_ && from + count <= window_start_ + std::ssize(window_)) {
    window_.copy(out, count, from - window_start_);
    return;
  }
  for (Index done = 0; done < count;) {
    check_cancelled();
    const ssize_t got = pread(file_.descriptor(), out + done,
                              std::min(count - done, bytes_between_checks), from + done);
    if (got < 0 && errno != EINTR) {
      fail_on_file("read", path_);
    }
    require(got != 0, Fault::format, "it shrank while it was read");
    done += std::max<ssize_t>(got, 0);
  }
}

}  // namespace mess::io
