// The adaptive energy detector of thesis 4.1.
//
// Every `update` seconds, two Gaussians are fitted to the frame levels of the `span` seconds around
// them. The noise floor is where the two weighted densities cross, and frames no more than `margin`
// dB below it are speech. Digital silence takes no part in the fit, and is never speech.
#pragma once

#include "dsp/framing.h"

namespace mess::seg {

struct DetectOptions : dsp::FrameOptions {
  double span = 2;
  double update = 0.5;
  double margin = 3;
  double variance = 1;  ///< the least variance of either Gaussian, in dB^2
  double range = 6;     ///< dB from the 5th to the 95th percentile, below which nothing is speech
  /// Passes of EM after a split at the mean. Three drop the 40% of frames that the thesis reports;
  /// more narrow the quiet Gaussian until the margin reaches down into the noise.
  Index iterations = 3;
};

/// The update and the span in frames.
struct Schedule {
  Schedule(const DetectOptions& options, const dsp::Framing& framing);

  Index hop;    ///< frames that share an estimate
  Index reach;  ///< further frames on each side that go into it
};

/// Two float columns at the frame rate, in dB: each frame's level, and the noise floor there, which
/// is infinite where the span holds no speech. The margin plays no part.
Matrix levels_and_floor(const Matrix& audio, const DetectOptions& options);

/// A float column of 0 and 1 at the frame rate.
Matrix detect(const Matrix& audio, const DetectOptions& options);

}  // namespace mess::seg
