#include "seg/steady_noise.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "kernels/signal/autocorrelation.h"
#include "kernels/signal/energy.h"

namespace mess::seg {
namespace {

constexpr Index taps = kernels::lag_count;
constexpr Index fitted_frames = 4;
// dB above its mean level that steady noise seldom reaches, and that it hardly ever does.
constexpr float usual_swing = 8;
constexpr float widest_swing = 15;
constexpr double fit_depth = 45;    // dB below the mean level that the predictor tries to reach
constexpr double error_depth = 44;  // dB below the loudest frame at which errors stop counting

using Taps = std::array<double, taps>;
using Covariance = std::array<Taps, taps>;  // its upper triangle

/// Adds the sum of x[n + i] x[n + j] over `count` values of n to element i, j, where x is every
/// `stride`-th sample.
void add_products(const float* samples, Index stride, Index count, Covariance& sums) {
  // In single precision, rounding would hide what a deep notch leaves.
  std::vector<double> x(count + taps - 1);
  for (Index n = 0; n < std::ssize(x); ++n) {
    x[n] = samples[n * stride];
  }
  Taps lags{};
  kernels::lag_products(x.data(), count, lags);
  for (Index k = 0; k < taps; ++k) {
    sums[0][k] += lags[k];
    for (Index i = 0; i + k + 1 < taps; ++i) {
      lags[k] += x[count + i] * x[count + i + k] - x[i] * x[i + k];
      sums[i + 1][i + k + 1] += lags[k];
    }
  }
}

/// The filter with a last tap of 1 that leaves the least energy, by Gaussian elimination.
Taps whitener(Covariance sums, double ridge) {
  for (Index i = 0; i < taps; ++i) {
    sums[i][i] += ridge;
    for (Index r = i + 1; r < taps; ++r) {
      const double factor = sums[i][r] / sums[i][i];
      for (Index c = r; c < taps; ++c) {
        sums[r][c] -= factor * sums[i][c];
      }
    }
  }
  Taps filter{};
  filter.back() = 1;
  for (Index i = taps - 2; i >= 0; --i) {
    filter[i] =
        -std::inner_product(filter.begin(), filter.end(), sums[i].begin(), 0.0) / sums[i][i];
  }
  return filter;
}

double energy_through(const Taps& filter, const Covariance& sums) {
  double energy = 0;
  for (Index i = 0; i < taps; ++i) {
    for (Index j = i; j < taps; ++j) {
      energy += (i == j ? 1 : 2) * filter[i] * sums[i][j] * filter[j];
    }
  }
  return energy;
}

}  // namespace

bool is_steady_when_whitened(const Stretch& stretch, float mean, double range) {
  const std::span<const float> levels = stretch.levels;
  const auto is_quiet = [&](float level) {
    return (level > kernels::silent_decibels) == (level < mean);  // unlike &&, this vectorises
  };
  // At a high rate speech is itself a narrow band. Aliasing does no harm: it widens nothing.
  const auto stride = static_cast<Index>(std::ceil(
      stretch.framing.frame_rate() * static_cast<double>(stretch.framing.shift()) / 8001));
  const Index count = stretch.framing.length() / stride - taps + 1;
  // About what those samples of a frame at that level sum to when squared without the window.
  const auto energy_at = [&](double level) {
    return 2.5 * std::pow(10, level / 10) / static_cast<double>(stride);
  };
  int quiet = 0;
  int sounding = 0;
  int above = 0;
  int far_above = 0;
  for (const float level : levels) {
    quiet += is_quiet(level) ? 1 : 0;
    sounding += level > kernels::silent_decibels ? 1 : 0;
    above += level > mean + usual_swing ? 1 : 0;
    far_above += level > mean + widest_swing ? 1 : 0;
  }
  if (above > sounding / 5 || far_above > sounding / 20 || quiet < fitted_frames ||
      count < 4 * taps || range == 0) {
    return false;
  }
  const auto frame = [&](Index t) { return stretch.samples + t * stretch.framing.shift(); };
  Covariance sums{};
  for (Index t = 0, seen = 0, taken = 0; taken < fitted_frames; ++t) {
    if (is_quiet(levels[t]) && seen++ == (2 * taken + 1) * quiet / (2 * fitted_frames)) {
      add_products(frame(t), stride, count, sums);
      ++taken;
    }
  }
  const Taps filter = whitener(sums, fitted_frames * energy_at(mean - fit_depth));
  const Index loudest = std::max_element(levels.begin(), levels.end()) - levels.begin();
  const double floor = energy_at(levels[loudest] - error_depth) *
                       std::inner_product(filter.begin(), filter.end(), filter.begin(), 0.0);
  const double most =
      (energy_through(filter, sums) / fitted_frames + floor) * std::pow(10, range / 30);
  const auto is_within = [&](Index t) {
    Covariance own{};
    add_products(frame(t), stride, count, own);
    return energy_through(filter, own) + floor < most;
  };
  if (!is_within(loudest)) {
    return false;
  }
  constexpr Index step = 3;  // frames overlap
  Index beyond = 0;
  for (Index t = 0; t < std::ssize(levels); t += step) {
    beyond += is_within(t) ? 0 : step;
  }
  return beyond <= sounding / 20;
}

}  // namespace mess::seg
