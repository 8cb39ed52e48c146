#include "form/analysis/style.h"

#include <cmath>

namespace mess::form {

Conventions conventions_of(Style style) {
  if (style == Style::kaldi) {
    return {.frames = {0.025, 0.010},
            .rounds_down = true,
            .scale = 32768,
            .demean = true,
            .isolated = true,
            .taper = Taper::povey,
            .floor = std::numeric_limits<float>::epsilon(),
            .bands = 23,
            .low = 20,
            .high = full_band,
            .lifter = 22,
            .energy = true,
            .compression = 0.33333};
  }
  if (style == Style::htk) {
    return {.frames = {0.025, 0.010},
            .rounds_down = true,
            .scale = 32768,
            .isolated = true,
            .floor = 1,
            .power = false,
            .bands = 26,
            .low = 0,
            .high = full_band,
            .trims_bins = true,
            .lifter = 22,
            .orthonormal = false,
            .c0_last = true};
  }
  return {};
}

dsp::Framing framing_of(const StyledFrames& options, double rate) {
  require_positive(rate, "-rate");
  const Conventions style = conventions_of(options.style);
  const auto rounded = [&](double seconds) {
    return style.rounds_down ? std::floor(seconds * rate + 1e-6) / rate : seconds;
  };
  return {{rounded(options.window.value_or(style.frames.window)),
           rounded(options.shift.value_or(style.frames.shift))},
          rate};
}

Facts framing_facts(double rate, const StyledFrames& options) {
  const dsp::Framing framing = framing_of(options, rate);
  return {{"-window", static_cast<double>(framing.length()) / rate},
          {"-shift", static_cast<double>(framing.shift()) / rate}};
}

Matrix frame_times(const Matrix& audio, const StyledFrames& options) {
  const Matrix samples = dsp::checked_audio(audio);
  const dsp::Framing framing = framing_of(options, samples.rate());
  const auto middle = [&](Index t, Index /*column*/) {
    return static_cast<double>(2 * t * framing.shift() + framing.length()) / (2 * samples.rate());
  };
  return tabulate(framing.count(samples.rows()), 1, middle).with_rate(framing.frame_rate());
}

}  // namespace mess::form
