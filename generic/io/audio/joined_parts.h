// Files that were joined end to end, as by `cat` or in a chained Ogg stream. Every decoder stops or
// stumbles at the seams, so each part is decoded as a file of its own.
#pragma once

#include <vector>

#include "io/audio/input.h"

namespace mess::io {

struct Parts {
  std::vector<Index> starts{0};
  bool needs_ffmpeg = false;  ///< if there is one part: libsndfile would miss its true end
};

/// Of Ogg, MP3 and MP4 files; any other is one part. Fails if an Ogg file has a broken page.
Parts parts_of(const AudioInput& input);

}  // namespace mess::io
