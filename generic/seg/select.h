// Dropping what is not speech.
#pragma once

#include "dsp/framing.h"

namespace mess::seg {

/// The rows of x where the mask is not 0. If x was down-sampled, which the two rates show, row i
/// goes by element i step of the mask.
Matrix select(const Matrix& x, const Matrix& mask);

struct SqueezeOptions {
  double window = dsp::FrameOptions{}.window;
  bool ends = false;  ///< also cut the zeros at both ends, however few
};

/// The audio without its digital silence: every run of identical samples that fills a frame.
Matrix squeeze(const Matrix& audio, const SqueezeOptions& options);

}  // namespace mess::seg
