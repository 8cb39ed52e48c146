// Whole files in and out. A name is only ever a path: never a pipe or a command.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mess::io {

using Path = std::filesystem::path;

/// Fails with "cannot VERB "path": " and the text of errno.
[[noreturn]] void fail_on_file(std::string_view verb, const Path& path);

/// Tells the watch of this thread's work.
void announce_reading(const Path& path);

/// The device and inode, which all names of a regular file share.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;
std::optional<FileIdentity> identity_of(const Path& path);

/// Whether writing to one would replace the other.
bool is_same_file(const Path& a, const Path& b);

/// An open file descriptor.
class File {
 public:
  /// Opens for reading, without waiting for a pipe's writer; a folder is an error.
  explicit File(const Path& path);
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(const Path& path, int flags);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  int descriptor() const { return descriptor_; }

  /// Up to `most` further bytes, and 0 only at the end. A cancel ends the wait for a pipe. `name`
  /// is for messages.
  std::size_t read_some(char* to, std::size_t most, const Path& name) const;
  std::string read_rest(const Path& name) const;

 private:
  int descriptor_;
};

std::string read_file(const Path& path);

/// Replaces the file by the pieces in one step: after a failure or a kill the old one is intact.
void write_file(const Path& path, const std::vector<std::string_view>& pieces);

/// The extension in lower case, with its dot.
std::string extension_of(const Path& path);

}  // namespace mess::io
