// From modified band energies back to audio, to hear what a temporal filter does. The audio keeps
// its phase and fine structure, and each band of each frame is scaled to its new energy.
#pragma once

#include "form/analysis/fbank.h"

namespace mess::form {

struct ResynthesisOptions : FbankOptions {
  /// Frames and bands overlap, so one pass only goes part of the way. Each corrects the last.
  Index passes = 4;
};

/// Audio whose `fbank` with these options is near `energies`; the same audio if it is that already.
Matrix resynthesise(const Matrix& audio, const Matrix& energies, const ResynthesisOptions& options);

}  // namespace mess::form
