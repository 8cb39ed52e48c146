#include "seg/voice.h"

#include <cmath>

#include "mx/arrays/order.h"
#include "seg/voice_cues.h"
#include "threads/parallel.h"

namespace mess::seg {
namespace {

class WeightedMean {
 public:
  void add(double value, double weight) {
    sum_ += value * weight;
    weight_ += weight;
  }
  double value() const { return weight_ > 0 ? sum_ / weight_ : 0; }

 private:
  double sum_ = 0;
  double weight_ = 0;
};

/// How much each frame counts: fully within 6 dB of the loud ones, and not at all near the floor.
std::vector<double> loudness_weights(std::span<const VoiceCues> cues) {
  const Matrix powers =
      tabulate(std::ssize(cues), 1, [&](Index t, Index /*c*/) { return cues[t].power; });
  const std::vector<double> ends = mx::quantiles(powers, {0.1, 0.97}, {}).values();
  std::vector<double> weights = powers.values();
  for (double& weight : weights) {
    weight = std::min(2 * std::sqrt(std::max(weight - 2 * ends[0], 0.0) / ends[1]), 1.0);
  }
  return weights;
}

bool pitch_continues(const VoiceCues& a, const VoiceCues& b) {
  return std::min(a.salience, b.salience) > 0.3 && std::abs(a.log_pitch - b.log_pitch) < 0.1;
}

/// The weights come from a logistic regression on speech and other sounds; see
/// doc/reference/seg.md.
bool is_voice(std::span<const VoiceCues> cues) {
  const std::vector<double> weights = loudness_weights(cues);
  WeightedMean gliding;
  WeightedMean log_pitch;
  WeightedMean persistence;
  WeightedMean change;
  log_pitch.add(std::log(300), 1);  // a pitch that is hardly ever found speaks against a voice
  for (Index t = 1; t + 1 < std::ssize(cues); ++t) {
    const bool pitched =
        pitch_continues(cues[t - 1], cues[t]) && pitch_continues(cues[t], cues[t + 1]);
    const bool glides = pitched && cues[t].log_pitch < std::log(400) &&
                        std::abs(cues[t + 1].log_pitch - cues[t - 1].log_pitch) > 0.025;
    gliding.add(glides ? 1 : 0, weights[t]);
    log_pitch.add(cues[t].log_pitch, pitched ? weights[t] : 0);
    const auto both = [&](Index lag) {
      return t < lag ? 0 : std::min(weights[t], weights[t - lag]);
    };
    persistence.add(cues[t].persistence, both(persistence_lag));
    change.add(cues[t].change, both(change_lag));
  }
  const double log_odds = 2.8 * std::log(gliding.value() + 0.005) -
                          16 * std::max(log_pitch.value() - std::log(200), 0.0) -
                          12 * persistence.value() + 3.1 * std::log(change.value() + 0.01) + 2.7;
  // An engine that revs has the pitch of a voice, but its envelope changes by under 4 dB.
  return log_odds > 0 && change.value() > 4 * 4;
}

}  // namespace

Matrix voice(const Matrix& audio, const dsp::FrameOptions& options) {
  const Matrix samples = dsp::checked_audio(audio);
  const dsp::Framing framing(options, samples.rate());
  const std::vector<VoiceCues> cues = voice_cues(samples);

  // Near the ends, the span moves inwards and keeps its length.
  const Index span = std::min(8 * cue_rate, std::ssize(cues));
  std::vector<float> seconds(std::ssize(cues) / cue_rate + 1);
  parallel_for(span > 0 ? std::ssize(seconds) : 0, [&](Index second) {
    const Index middle = second * cue_rate + cue_rate / 2;
    const Index first = std::clamp<Index>(middle - span / 2, 0, std::ssize(cues) - span);
    seconds[second] = is_voice(std::span(cues).subspan(first, span)) ? 1 : 0;
  });

  Matrix mask(framing.count(samples.rows()), 1, Type::f32, framing.frame_rate());
  for (Index t = 0; t < mask.rows(); ++t) {
    const auto second = static_cast<Index>(static_cast<double>(t) / mask.rate());
    *mask.writable_row<float>(t) = seconds[std::min(second, std::ssize(seconds) - 1)];
  }
  return mask;
}

}  // namespace mess::seg
