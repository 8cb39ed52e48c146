// The inner loops of speech detection.
#pragma once

#include <span>

#include "base/index.h"

namespace mess::kernels {

/// The level of a frame with no energy.
constexpr float silent_decibels = -200;

/// out[t] = 10 log10 of the sum of (window[n] (x[n] - mean x))^2 over frame t, or
/// `silent_decibels`. Without the mean, a recorder's DC offset would drown the speech.
void frame_decibels(const float* samples, Index shift, std::span<const float> window, Index count,
                    float* out);

/// The sums of w, w (x - origin) and w (x - origin)^2.
struct WeightedSums {
  double count;
  double first;
  double second;
};

/// Weighs each x by the logistic function of a u^2 + b u + c, with u = x - origin. That is the
/// posterior of one of two Gaussians.
WeightedSums logistic_sums(std::span<const float> x, float origin, float a, float b, float c);

/// The same with w = 1 where u is above `least`, and 0 elsewhere.
WeightedSums sums_above(std::span<const float> x, float origin, float least);

}  // namespace mess::kernels
