#include "form/channels/shaping.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "form/channels/edit.h"
#include "form/temporal/fir.h"
#include "mx/fourier/fft.h"

namespace mess::form {

constexpr double unknown_bound = std::numeric_limits<double>::quiet_NaN();

Matrix equalised(const Matrix& audio, const GainCurve& curve) {
  const Index reach = samples_in(0.010, audio.rate());
  const mx::RealFft fft(mx::fast_length(3 * reach));
  const auto length = static_cast<double>(fft.length());
  Buffer<mx::Complex> gains(fft.bins());
  for (Index k = 0; k < fft.bins(); ++k) {
    const double hertz = std::max(static_cast<double>(k) * audio.rate() / length, 1.0);
    gains[k] = std::exp(std::max(curve(hertz), -100.0) * std::numbers::ln10 / 20) / length;
  }
  Buffer<double> impulse(fft.length());
  fft.inverse(gains, impulse);
  const auto tap = [&](Index n, Index /*c*/) {
    const Index lag = std::abs(n - reach);
    const double phase = static_cast<double>(lag) / static_cast<double>(reach + 1);
    return impulse[lag] * (1 + std::cos(std::numbers::pi * phase)) / 2;
  };
  return filter(audio, tabulate(2 * reach + 1, 1, tap), {});
}

void apply_gains(Matrix& audio, std::span<const double> gains, Index spacing) {
  audio.set_known_bound(unknown_bound);
  const Index last = std::ssize(gains) - 1;
  for (Index b = 0; b * spacing < audio.rows(); ++b) {
    const auto from = static_cast<float>(gains[std::min(b, last)]);
    const auto to = static_cast<float>(gains[std::min(b + 1, last)]);
    const float slope = (to - from) / static_cast<float>(spacing);
    const auto count = static_cast<int>(std::min(spacing, audio.rows() - b * spacing));
    float* x = audio.writable_row<float>(b * spacing);
    for (int n = 0; n < count; ++n) {
      x[n] *= from + slope * static_cast<float>(n);
    }
  }
}

void set_level(Matrix& audio, double level) {
  audio.set_known_bound(unknown_bound);
  const double now = level_of(audio);
  const double gain = now > 0 ? level / now : 0;
  float* x = audio.writable_row<float>();
  std::transform(x, x + audio.rows(), x, [=](double v) { return static_cast<float>(gain * v); });
}

double level_of(const Matrix& audio) {
  return std::sqrt(energy_of(audio) / static_cast<double>(audio.rows()));
}

Index samples_in(double seconds, double rate) {
  return std::max<Index>(std::llround(seconds * rate), 1);
}

}  // namespace mess::form
