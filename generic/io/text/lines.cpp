#include "io/text/lines.h"

#include <algorithm>
#include <cstring>

#include "base/error.h"

namespace mess::io {
namespace {

constexpr std::size_t text_block = std::size_t{64} << 10U;
constexpr std::size_t longest_text_line = std::size_t{256} << 20U;

}  // namespace

void TextLines::read_more() {
  buffer_.erase(0, at_);
  at_ = 0;
  const std::size_t kept = buffer_.size();
  require(kept < longest_text_line, Fault::limit, quote(path_.native()), " line ", number_ + 1,
          " is longer than 256 MB");
  buffer_.resize(kept + std::max(kept, text_block));
  std::size_t used = kept;
  while (used < buffer_.size() && !ended_) {
    const std::size_t got = file_.read_some(&buffer_[used], buffer_.size() - used, path_);
    ended_ = got == 0;
    used += got;
  }
  buffer_.resize(used);
  require(buffer_.find('\0', kept) == std::string::npos, Fault::format, quote(path_.native()),
          " is binary or UTF-16, not plain text: save it as UTF-8");
}

bool TextLines::next(std::string_view& line) {
  std::size_t size = std::strcspn(&buffer_[at_], "\r\n");
  while (at_ + size + 3 > buffer_.size() && !ended_) {  // the whole ending must be in view
    read_more();
    size += std::strcspn(&buffer_[size], "\r\n");
  }
  if (at_ == buffer_.size()) {
    return false;
  }
  line = {&buffer_[at_], size};
  const std::string_view rest = std::string_view(buffer_).substr(at_ + size);
  at_ += size + (rest.starts_with("\r\r\n") ? 3
                 : rest.starts_with("\r\n") ? 2
                 : rest.empty()             ? 0
                                            : 1);
  ++number_;
  line.remove_prefix(line.starts_with(byte_order_mark) ? 3 : 0);  // also where files were joined
  return true;
}

}  // namespace mess::io
