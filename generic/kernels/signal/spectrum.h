// Short-term analysis: frames of audio to energies in frequency bands.
//
// Each lane transforms a frame of its own. A library FFT vectorises within one transform instead,
// which at these small sizes is slower, and leaves the window and the bands to separate passes.
#pragma once

#include <cstdint>
#include <vector>

#include "base/index.h"

namespace mess::kernels {

/// The constants of a real FFT whose size is a power of two, at least 16.
struct FftTables {
  explicit FftTables(Index fft_size);

  Index size;
  std::vector<float> twiddles;          ///< cos and -sin of 2 pi k / size
  std::vector<std::int32_t> positions;  ///< where the half-size transform leaves each bin
};

/// A weighted sum over neighbouring bins.
struct Band {
  Index first_bin;
  std::vector<float> weights;
};

struct SpectrumPlan {
  Index shift;                ///< samples from one frame to the next
  std::vector<float> window;  ///< as long as a frame, and no longer than the FFT
  FftTables fft;
  float scale = 1;        ///< multiplies the samples
  float preemphasis = 0;  ///< a in s[n] - a s[n - 1]
  bool isolated = false;  ///< a frame's first sample stands in for the one before it
  bool demean = false;    ///< each frame loses its mean first
  bool power = true;      ///< bands sum |X|^2, or else |X|
  std::vector<Band> bands{};
  bool energy = false;  ///< a last column is the log energy, before pre-emphasis and window
  float floor = 1;      ///< the least value of a column; a normal, positive number
  bool log = true;      ///< give the bands' logs

  Index columns() const { return std::ssize(bands) + (energy ? 1 : 0); }
};

/// Writes a row of band energies for each of `count` frames, from frame `first` on. Rounding
/// errors lie about 130 dB below a frame's strongest bin.
void band_energies(const SpectrumPlan& plan, const float* samples, Index first, Index count,
                   float* out);

}  // namespace mess::kernels
