// Likelihoods and statistics of a mixture of Gaussians.
//
// A component's log density is constant - sum over d of (scale[d] x[d] + offset[d])^2. That takes
// the same two multiply-adds a dimension as the expanded quadratic, but cancels no large terms: the
// error is about 1e-7 of the log density itself. Under full covariances, scale[d] x[d] becomes the
// sum over i <= d of scale[i][d] x[i].
#pragma once

#include "kernels/models/frame_block.h"

namespace mess::kernels {

/// The log weight of a component that has none. A frame that scores near it is out of range.
constexpr float log_zero = -1e30F;

/// Components are stored in whole groups, filled up with ones of no weight.
constexpr Index component_group = 4;

/// Posteriors below this add nothing to the statistics.
constexpr float least_posterior = 1e-6F;

struct Gaussians {
  Index count;  ///< without the filling
  bool full;
  const float* rows;       ///< for each: a padded row of scales (`dims` rows if full), then offsets
  const float* constants;  ///< log of the weight and the normalising factor
};

/// Writes log p(x) of each frame. With `sums`, also adds each frame to each component in the
/// measure of its posterior (the E-step).
void mixture_likelihoods(const Gaussians& mixture, const FrameBlock& block, float* log_likelihoods,
                         const MomentSums* sums);

/// Writes a row with the posterior of each component for each frame, and log p(x) too.
void mixture_posteriors(const Gaussians& mixture, const FrameBlock& block, float* log_likelihoods,
                        float* posteriors);

}  // namespace mess::kernels
