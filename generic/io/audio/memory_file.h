// Bytes in memory that libsndfile writes as a file.
#pragma once

#include <sndfile.h>

#include <string>

namespace mess::io {

struct MemoryFile {
  std::string bytes;  ///< writing stops at the capacity reserved
  sf_count_t at = 0;

  /// Null on failure. This object must stay in place until the sound is closed.
  SNDFILE* open(int mode, SF_INFO& info);
};

}  // namespace mess::io
