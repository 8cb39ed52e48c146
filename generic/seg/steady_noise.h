// Steady sounds whose level swings: rumble, narrow-band noise, and tones that beat.
//
// A frame holds too few independent samples of such a sound for its energy to be steady. But one
// linear predictor cancels it at all times, whereas speech rises above what the pauses predict.
#pragma once

#include <span>

#include "dsp/framing.h"

namespace mess::seg {

/// Consecutive frames.
struct Stretch {
  const dsp::Framing& framing;
  const float* samples;           ///< from the start of the first
  std::span<const float> levels;  ///< in dB, one for each
};

/// Whether the error of the quiet frames' predictor stays within `range` / 3 dB of theirs, in the
/// loudest frame and nearly all others. `mean` is the mean level, without digital silence.
bool is_steady_when_whitened(const Stretch& stretch, float mean, double range);

}  // namespace mess::seg
