// The inner loop of every FIR filter.
#pragma once

#include <span>

#include "base/index.h"

namespace mess::kernels {

/// Elements of `x` past the last one needed that `weighted_sum` may read, and then ignores.
constexpr Index fir_overrun = 192;

/// Loading is slower than multiplying, so one load can serve this many outputs.
constexpr Index fir_sharers = 4;

/// How far apart the outputs that share a load lie; zeros for no sharing. The offsets of taps `lag`
/// apart must differ by `stride`.
struct Sharing {
  Index lag = 0;
  Index stride = 0;

  /// The offsets that come before the first tap's, for the outputs that lie further on.
  Index margin() const { return (fir_sharers - 1) * lag; }
};

/// The fastest way to apply `length` taps at every `step`-th row. It changes no result.
Sharing best_sharing(Index length, Index step, Index cols, Index element_bytes);

/// y[i] = sum over k of taps[k] x[offsets[margin + k] + i], for i below `count`, summed in the
/// order of k.
void weighted_sum(const float* x, std::span<const Index> offsets, const float* taps,
                  Sharing sharing, float* y, Index count);
void weighted_sum(const double* x, std::span<const Index> offsets, const double* taps,
                  Sharing sharing, double* y, Index count);

}  // namespace mess::kernels
