// Log-likelihood ratios of many models, each summed over the few components that are best for a
// frame in the background model.
//
// Lanes are models, and the frames are visited by component. Each model is then read once for all
// the frames, and no sum crosses lanes, so a ratio does not depend on the other models or frames.
#pragma once

#include <functional>
#include <span>

#include "kernels/models/mixture.h"

namespace mess::kernels {

/// Mixtures of one size, the background model first.
struct Lineup {
  std::span<const Gaussians> mixtures;
  const float* shifts;  ///< a padded row for each, which moves the frames to its centre
};

/// The ratios of `count` mixtures from `first` on: a row for each frame, `stride` apart.
struct Ratios {
  Index first;
  Index count;
  const float* rows;
  Index stride;
  bool in_range;  ///< no likelihood behind them was near `log_zero`
};

/// Visits the ratios of a few mixtures at a time, in order. `frames` may be longer than a block.
void likelihood_ratios(const Lineup& lineup, const FrameBlock& frames, Index n,
                       const std::function<void(const Ratios&)>& visit);

}  // namespace mess::kernels
