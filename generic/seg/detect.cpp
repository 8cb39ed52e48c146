#include "seg/detect.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/cancel.h"
#include "kernels/signal/energy.h"
#include "memory/buffer.h"
#include "seg/steady_noise.h"
#include "threads/parallel.h"

namespace mess::seg {
namespace {

/// Interpolated between ranks; reorders the values.
double percentile(std::vector<float>& values, double fraction) {
  const double rank = fraction * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<Index>(rank);
  std::nth_element(values.begin(), below, values.end());
  const double above =
      below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
  return *below + (rank - std::floor(rank)) * (above - *below);
}

bool is_steady(std::vector<float>& levels, float mean, double range) {
  // In speech, far more than a twentieth lie well out on each side, and counting beats sorting.
  const auto half = static_cast<float>(range / 2);
  int quiet = 0;
  int loud = 0;
  for (const float level : levels) {
    quiet += level <= mean - half ? 1 : 0;
    loud += level >= mean + half ? 1 : 0;
  }
  return std::min(quiet, loud) < std::ssize(levels) / 20 + 2 &&
         percentile(levels, 0.95) - percentile(levels, 0.05) < range;
}

/// Two Gaussians over levels that are measured from their mean.
class TwoGaussians {
 public:
  /// The M-step, from the sums over all frames and the share of them that is loud.
  TwoGaussians(const kernels::WeightedSums& all, const kernels::WeightedSums& loud,
               double least_variance)
      : quiet_(fit({all.count - loud.count, all.first - loud.first, all.second - loud.second},
                   least_variance)),
        loud_(fit(loud, least_variance)),
        a_(0.5 / quiet_.variance - 0.5 / loud_.variance),
        b_(loud_.mean / loud_.variance - quiet_.mean / quiet_.variance),
        c_(std::log(loud_.count / quiet_.count * std::sqrt(quiet_.variance / loud_.variance)) +
           0.5 * (quiet_.mean * quiet_.mean / quiet_.variance -
                  loud_.mean * loud_.mean / loud_.variance)) {}

  /// The E-step.
  kernels::WeightedSums loud_share(std::span<const float> levels, float mean) const {
    return kernels::logistic_sums(levels, mean, static_cast<float>(a_), static_cast<float>(b_),
                                  static_cast<float>(c_));
  }

  /// Where the weighted densities cross between the means; the nearer mean if they do not.
  double crossing() const {
    const double low = std::min(quiet_.mean, loud_.mean);
    const double high = std::max(quiet_.mean, loud_.mean);
    const double sign = loud_.mean >= quiet_.mean ? 1 : -1;
    const auto upper_wins = [&](double u) { return sign * ((a_ * u + b_) * u + c_) >= 0; };
    if (upper_wins(low) || !upper_wins(high)) {
      return upper_wins(low) ? low : high;
    }
    // The root at which the log odds turn towards the upper Gaussian, in the form safe for a = 0.
    const double root = -2 * c_ / (b_ + sign * std::sqrt(std::max(0.0, b_ * b_ - 4 * a_ * c_)));
    return std::isfinite(root) ? std::clamp(root, low, high) : low;
  }

 private:
  struct Gaussian {
    double count;
    double mean;
    double variance;
  };

  static Gaussian fit(const kernels::WeightedSums& sums, double least_variance) {
    const double count = std::max(sums.count, 1e-3);
    const double mean = sums.first / count;
    return {count, mean, std::max(sums.second / count - mean * mean, least_variance)};
  }

  Gaussian quiet_;
  Gaussian loud_;
  double a_;  // the log odds of loud against quiet are a u^2 + b u + c
  double b_;
  double c_;
};

/// Infinite if the frames hold no speech. `levels` is room to work in.
double noise_floor(const Stretch& around, const DetectOptions& options,
                   std::vector<float>& levels) {
  constexpr double no_speech = std::numeric_limits<double>::infinity();
  levels.assign(around.levels.begin(), around.levels.end());
  std::erase(levels, kernels::silent_decibels);
  if (levels.empty()) {
    return no_speech;
  }
  constexpr float any = -std::numeric_limits<float>::infinity();
  const kernels::WeightedSums raw = kernels::sums_above(levels, 0, any);
  const auto mean = static_cast<float>(raw.first / raw.count);
  if (is_steady(levels, mean, options.range) ||
      is_steady_when_whitened(around, mean, options.range)) {
    return no_speech;
  }
  const kernels::WeightedSums all = kernels::sums_above(levels, mean, any);
  const kernels::WeightedSums above_mean = kernels::sums_above(levels, mean, 0);
  TwoGaussians mixture(all, above_mean, options.variance);
  for (Index i = 0; i < options.iterations; ++i) {
    mixture = TwoGaussians(all, mixture.loud_share(levels, mean), options.variance);
  }
  return mean + mixture.crossing();
}

/// `cols` floats for each frame, which write(row, level, noise floor) fills.
template <class Write>
Matrix track(const Matrix& audio, const DetectOptions& options, Index cols, const Write& write) {
  const Matrix samples = dsp::checked_audio(audio);
  const dsp::Framing framing(options, samples.rate());
  require_within(options.update, 1 / framing.frame_rate(), 1e6, "-update");
  require_within(options.span, options.update, 1e6, "-span");
  require_within(options.margin, -200, 200, "-margin");
  require_within(options.variance, 1e-3, 1e4, "-variance");
  require_within(static_cast<double>(options.iterations), 0, 1000, "-iterations");
  require_within(options.range, 0, 200, "-range");

  const Index frames = framing.count(samples.rows());
  const std::vector<float> window = framing.window();
  Buffer<float> levels(frames);
  parallel_blocks(frames, 4096, [&](Index first, Index count) {
    kernels::frame_decibels(samples.row<float>(first * framing.shift()), framing.shift(), window,
                            count, &levels[first]);
  });

  const Schedule schedule(options, framing);
  const Index hop = schedule.hop;
  const Index reach = schedule.reach;
  Matrix result(frames, cols, Type::f32, framing.frame_rate());
  parallel_blocks(frames, 64 * hop, [&](Index first, Index count) {
    std::vector<float> scratch;
    for (Index at = first; at < first + count; at += hop) {
      check_cancelled();
      const Index start = std::max<Index>(at - reach, 0);
      const Stretch around{framing,
                           samples.row<float>(start * framing.shift()),
                           {&levels[start], &levels[std::min(at + hop + reach, frames)]}};
      const double floor = noise_floor(around, options, scratch);
      for (Index t = at; t < std::min(at + hop, frames); ++t) {
        write(result.writable_row<float>(t), levels[t], floor);
      }
    }
  });
  return result;
}

}  // namespace

Schedule::Schedule(const DetectOptions& options, const dsp::Framing& framing)
    : hop(std::llround(options.update * framing.frame_rate())),
      reach(std::llround((options.span - options.update) / 2 * framing.frame_rate())) {}

Matrix levels_and_floor(const Matrix& audio, const DetectOptions& options) {
  return track(audio, options, 2, [](float* row, float level, double floor) {
    row[0] = level;
    row[1] = static_cast<float>(floor);
  });
}

Matrix detect(const Matrix& audio, const DetectOptions& options) {
  return track(audio, options, 1, [&](float* row, float level, double floor) {
    *row = level > kernels::silent_decibels && level >= floor - options.margin ? 1 : 0;
  });
}

}  // namespace mess::seg
