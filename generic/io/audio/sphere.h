// The header of a NIST SPHERE file: "NIST_1A", its own size, and lines of "name -type value".
#pragma once

#include <optional>

#include "io/audio/decoder.h"

namespace mess::io {

struct SphereHeader {
  SampleLayout layout;
  bool is_shortened;  ///< a shorten stream stands in the samples' place
};

/// Nothing if the input is of another format.
std::optional<SphereHeader> sphere_header(const AudioInput& input);

}  // namespace mess::io
