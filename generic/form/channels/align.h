// Aligning recordings of one utterance by the correlation of their waveforms (3.2).
#pragma once

#include <optional>

#include "data/matrix.h"

namespace mess::form {

struct AlignOptions {
  std::optional<double> within;  ///< the largest delay to consider, either way, in seconds
};

/// The seconds by which the audio is later than the reference: the whole number of samples at
/// which their correlation is largest in magnitude, since a handset may invert the polarity.
double delay(const Matrix& reference, const Matrix& audio, const AlignOptions& options);

/// The recordings, each cut to the stretch that all of them hold.
Matrices align(const Matrices& recordings, const AlignOptions& options);

}  // namespace mess::form
