// The hidden file in which a replacement grows until it takes the real one's name.
#pragma once

#include <memory>

#include "io/files/file.h"

namespace mess::io {

/// It is removed when this object goes, or when SIGTERM, SIGHUP or SIGINT ends the process. Those
/// that killed processes have left are removed when the next is made in their folder.
class Draft {
 public:
  /// The file's descriptor is negative if it cannot be made, and errno says why.
  explicit Draft(const Path& folder);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  const Path& path() const { return path_; }
  const std::shared_ptr<const File>& file() const { return file_; }

 private:
  Path path_;
  std::shared_ptr<const File> file_;
};

}  // namespace mess::io
