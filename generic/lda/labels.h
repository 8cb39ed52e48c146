// The classes of frames.
#pragma once

#include <optional>
#include <string>

#include "data/frames.h"

namespace mess::lda {

/// At most one of the two.
struct Labels {
  std::optional<Matrices> labels;  ///< for each utterance, a number for each frame, or NaN for none
  std::optional<std::vector<std::string>> classes;  ///< a name for each utterance, or each frame

  bool given() const { return labels || classes; }
};

/// Consecutive frames of one class.
struct Stretch {
  Index first;
  Index end;
  std::string name;
};
using Stretches = std::vector<Stretch>;

/// For each utterance, in order of time. Fails unless there are labels, and they fit the data.
std::vector<Stretches> stretches_of(const Frames& data, const Labels& labels);

}  // namespace mess::lda
