// The step that every short-term analysis begins with: audio to a spectrum for each frame
// (Eq. 2.3).
#pragma once

#include <functional>

#include "form/analysis/bands.h"

namespace mess::form {

struct AnalysisOptions : StyledFrames {
  std::optional<bool> demean;
  std::optional<double> preemphasis;
  std::optional<Taper> taper;
  std::optional<double> floor;
};

class Analyser {
 public:
  /// Each frame is padded with at least `padding` zeros, to a power of two.
  Analyser(const Matrix& audio, const AnalysisOptions& options, const Conventions& style,
           Index padding = 0);

  /// One of these two chooses the columns: every bin from 0 Hz to half the rate, or bands.
  void use_bins();
  Bands use_bands(const BandOptions& options, const Conventions& style);
  /// Adds a last column, the frame's log energy.
  void use_energy(bool wanted) { plan_.energy = wanted; }
  void use_log(bool wanted) { plan_.log = wanted; }

  double sample_rate() const { return samples_.rate(); }
  /// The number of bins or bands.
  Index points() const { return std::ssize(plan_.bands); }
  Index columns() const { return plan_.columns(); }

  /// A float row for each frame, at the frame rate.
  Matrix spectra() const;

  /// Turns `count` rows of spectra into as many rows of a result.
  using Step = std::function<void(const float* spectra, Index count, float* out)>;
  /// The spectra through a further step, a few at a time, while they are in the cache.
  Matrix through(Index result_columns, const Step& step) const;

 private:
  Matrix new_result(Index result_columns) const;

  Matrix samples_;
  dsp::Framing framing_;
  kernels::SpectrumPlan plan_;
};

/// Frames that a further step takes at once.
constexpr Index frames_per_step = 256;

}  // namespace mess::form
