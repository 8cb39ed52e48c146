// The lines of a text file of any length, in constant memory.
#pragma once

#include "base/index.h"
#include "io/files/file.h"

namespace mess::io {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

class TextLines {
 public:
  explicit TextLines(const Path& path) : path_(path), file_(path) {}

  /// Gives the next line, without its ending or a byte-order mark, or returns false at the end. It
  /// is valid until the next call.
  bool next(std::string_view& line);
  Index number() const { return number_; }

 private:
  void read_more();

  Path path_;
  File file_;
  std::string buffer_;
  std::size_t at_ = 0;
  bool ended_ = false;
  Index number_ = 0;
};

}  // namespace mess::io
