// The bytes of a recording, in a file or in memory. Any number of threads may read them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "data/matrix.h"
#include "io/files/file.h"
#include "threads/once.h"

namespace mess::io {

class AudioInput {
 public:
  explicit AudioInput(const Path& path);
  /// The bytes must outlive this object.
  AudioInput(std::string_view bytes, std::string name);

  /// For messages.
  const std::string& name() const { return name_; }
  /// Empty for bytes in memory.
  const Path& path() const { return path_; }
  Index size() const { return size_; }

  /// Returns how many bytes there were, which is fewer only at the end.
  Index read(Index offset, Index count, void* to) const;
  std::string at(Index offset, Index count) const;

  /// What all the spans of a recording share, and only the first of them works out.
  Once<Matrices> decoded;
  Once<std::optional<Index>> channel_with_all_sound;

 private:
  Index read_from_file(Index offset, Index count, char* to) const;

  std::string name_;
  Path path_;
  std::optional<File> file_;
  Index size_ = 0;
  std::array<char, 2048> start_;  ///< holds most headers, which then cost one system call
  std::string_view at_hand_;      ///< the start of a file, or all of the bytes in memory
};

}  // namespace mess::io
