// Finds the utterances of a corpus that hold the same speech under different names.
#pragma once

#include "io/corpus/source.h"

namespace mess::io {

/// Places in the list of utterances.
using Overlaps = std::vector<std::pair<Index, Index>>;

/// Each utterance has a length, and a bit for each part of the corpus that it serves.
struct Roles {
  std::vector<Index> lengths;
  std::vector<Index> parts;
};

/// The pairs that serve different parts, and either share a stretch of one file or have the same
/// samples, in any lossless format. Commands are not run, and what cannot be read matches nothing.
Overlaps shared_audio(const std::vector<Source>& sources, const Roles& roles,
                      const SourceOptions& options);

/// The same for stored features, which must be equal or share rows of one matrix.
Overlaps shared_features(const std::vector<Path>& places, const Roles& roles);

}  // namespace mess::io
