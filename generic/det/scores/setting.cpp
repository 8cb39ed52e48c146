#include "det/scores/setting.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>

#include "base/cancel.h"

namespace mess::det {
namespace {

using Voices = std::vector<Index>;

constexpr Index fewest_voices = 4;
/// The log ratio at which both rules below let in about as many strangers as the default costs ask.
constexpr double pivot = 2.3;

/// A panel's scores in deviations of the background's strangers, above their mean.
class StandardPanel {
 public:
  StandardPanel(const Panel& panel, const Strangers& strangers)
      : scores_(standardised(panel.scores, strangers)),
        within_(standardised(panel.within, strangers)) {
    for (Index row = 0; row < within_.rows(); ++row) {
      ceilings_.push_back(ceiling_of(within_.at(row, 0), within_.at(row, 1), within_.at(row, 2)));
    }
    // A system that tells voices apart poorly, or whose models are too coarse to fit a recording
    // better than its other parts, mostly measures the setting.
    const double separation = (strangers.even - strangers.mean) / strangers.deviation;
    const double fit = within_.at(test(), 0) - within_.at(test(), 1);
    voice_share_ = std::clamp(std::min(2.4 * (separation - 1.17), fit / 20), 0.0, 1.0);
    levelled_ = tabulate(scores_.rows(), scores_.cols(), [&](Index row, Index model) {
      return 10 * scores_.at(row, model) / std::pow(ceiling(model), 0.7) /
             std::pow(ceiling(row), 0.3);
    });
  }

  Index test() const { return scores_.cols(); }
  double ceiling(Index row) const { return ceilings_[row]; }

  /// The ratio against a stranger in the worst setting, raised by `ease`. It turns on how near the
  /// test comes to the ceiling, of which 2.5 are credited to the voice. Until other voices show the
  /// setting well, a weak system gets less credit, and a short enrolment a higher ceiling.
  double cautious_ratio(Index claim, double ease) const {
    const double unshown = std::clamp((3.5 - ease) / 2, 0.0, 1.0);
    const double credit = 2.5 * std::lerp(1.0, voice_share_, unshown);
    const double shortness = std::max(within_.at(claim, 0) - 4 * within_.at(claim, 1), 0.0);
    const double own = ceiling(claim) + 0.04 * shortness * unshown;
    const double both = std::sqrt(own * std::max(own, ceiling(test())));
    return pivot + 15 * ((scores_.at(test(), claim) + credit) / both - 0.915) + ease;
  }

  /// The score as if all ceilings were 10, which makes strangers' spread alike in all settings.
  double levelled(Index row, Index model) const { return levelled_.at(row, model); }
  double affinity(Index a, Index b) const { return (levelled(a, b) + levelled(b, a)) / 2; }

  /// Over the pairs of different voices.
  double mean_affinity(const Voices& some, const Voices& others) const {
    double sum = 0;
    double count = 0;
    for (const Index a : some) {
      for (const Index b : others) {
        sum += a != b ? affinity(a, b) : 0;
        count += a != b ? 1 : 0;
      }
    }
    return sum / count;
  }

 private:
  static Matrix standardised(const Matrix& scores, const Strangers& strangers) {
    return tabulate(scores.rows(), scores.cols(), [&](Index r, Index c) {
      require(!std::isnan(scores.at(r, c)), Fault::value, "the system gave a score of NaN");
      return std::clamp((scores.at(r, c) - strangers.mean) / strangers.deviation, -1e6, 1e6);
    });
  }

  /// What more speech from the same sitting could score against a model of the whole recording.
  static double ceiling_of(double itself, double apart, double reversed) {
    apart = std::max(apart, 0.0);
    // If the small part's model scored lower, the whole recording's would score higher still.
    const double growth = std::max((apart + 1) / (std::max(reversed, 0.0) + 1), 1.0);
    // The excess of a part on itself is chance, of which a short recording has most.
    const double margin = 0.06 * std::max(itself - apart, 0.0);
    // The floor keeps a system with little to tell voices apart from convincing by chance.
    return std::max(apart * growth + margin, 6.5);
  }

  Matrix scores_;
  Matrix within_;
  std::vector<double> ceilings_;
  Matrix levelled_;
  double voice_share_;
};

/// Every group that forms as the two nearest are joined, again and again (average linkage).
std::vector<Voices> nested_groups(const StandardPanel& panel, const Voices& voices) {
  std::vector<Voices> open;
  for (const Index voice : voices) {
    open.push_back({voice});
  }
  std::vector<Voices> formed;
  while (open.size() > 1) {
    std::tuple<double, Index, Index> nearest{-HUGE_VAL, 0, 1};
    for (Index a = 0; a < std::ssize(open); ++a) {
      for (Index b = a + 1; b < std::ssize(open); ++b) {
        nearest = std::max(nearest, {panel.mean_affinity(open[a], open[b]), a, b});
      }
    }
    const auto [affinity, a, b] = nearest;
    open[a].insert(open[a].end(), open[b].begin(), open[b].end());
    formed.push_back(open[a]);
    open.erase(open.begin() + b);
  }
  return formed;
}

/// The panel's voices, less those that seem to be the claimed speaker's own under another name.
Voices others_than(const StandardPanel& panel, Index claim) {
  Voices others;
  const double own = panel.levelled(claim, claim);
  for (Index voice = 0; voice < panel.test(); ++voice) {
    if (std::abs(panel.levelled(voice, claim) - own) > 1e-3 * std::abs(own)) {  // another recording
      others.push_back(voice);
    }
  }
  std::stable_sort(others.begin(), others.end(), [&](Index a, Index b) {
    return panel.affinity(claim, a) < panel.affinity(claim, b);
  });
  // A setting raises at least four voices, so the few that stand far above those are no strangers.
  // Among few, the fourth is too low to go by.
  if (std::ssize(others) >= 2 * fewest_voices - 1) {
    const double limit = panel.affinity(claim, others[others.size() - fewest_voices]) + 2.5;
    while (panel.affinity(claim, others.back()) > limit) {
      others.pop_back();
    }
  }
  return others;
}

/// The voices that most surely share the claimed speaker's setting; none if there are too few. The
/// test has no say in it.
Voices fellows_of(const StandardPanel& panel, Index claim, Index cohort) {
  const Voices others = others_than(panel, claim);
  Voices given;
  std::copy_if(others.begin(), others.end(), std::back_inserter(given),
               [&](Index voice) { return voice >= panel.test() - cohort; });
  Voices best;
  double surest = -HUGE_VAL;
  const auto consider = [&](const Voices& group, double handicap) {
    if (std::ssize(group) < fewest_voices) {
      return;
    }
    const double sureness = panel.mean_affinity({claim}, group) * std::sqrt(group.size());
    if (sureness - handicap > surest) {
      surest = sureness - handicap;
      best = group;
    }
  };
  consider(others, 0);
  consider(given, given.size() < others.size() ? -1.5 : 0);  // the user's word sets them apart
  for (const Voices& group : nested_groups(panel, others)) {
    consider(group, 1.5);  // of many groups, one is near by chance
  }
  return best;
}

template <class Value>
double mean_over(const Voices& voices, const Value& value) {
  double sum = 0;
  for (const Index voice : voices) {
    sum += value(voice);
  }
  return sum / static_cast<double>(voices.size());
}

/// The variance of the voices' scores on one another, around what the share of each sample and
/// each model in the setting predicts.
double residual_variance(const StandardPanel& panel, const Voices& voices) {
  const auto others = static_cast<double>(voices.size() - 1);
  const double all = panel.mean_affinity(voices, voices);
  std::vector<double> by_sample(panel.test(), -all);
  std::vector<double> by_model(panel.test(), -all);
  for (const Index row : voices) {
    for (const Index model : voices) {
      const double share = row != model ? panel.levelled(row, model) / others : 0;
      by_sample[row] += share;
      by_model[model] += share;
    }
  }
  double squares = 0;
  for (const Index row : voices) {
    for (const Index model : voices) {
      const double expected = all + by_sample[row] + by_model[model] +
                              by_sample[row] * by_model[model] / (std::max(all, 0.0) + 1);
      squares += row != model ? std::pow(panel.levelled(row, model) - expected, 2) : 0;
    }
  }
  return squares / ((others + 1) * (others - 2));
}

SettingRatios ratios_of(const StandardPanel& panel, Index claim, Index cohort) {
  const Index test = panel.test();
  const Voices fellows = fellows_of(panel, claim, cohort);
  if (fellows.empty()) {
    return {HUGE_VAL, panel.cautious_ratio(claim, 0)};
  }
  Voices everyone = fellows;
  everyone.push_back(claim);
  const auto count = static_cast<double>(fellows.size());
  const double among = panel.mean_affinity(fellows, fellows);
  const double on_model = mean_over(fellows, [&](Index v) { return panel.levelled(v, claim); });
  const double on_test = mean_over(fellows, [&](Index v) { return panel.levelled(test, v); });
  const double variance = residual_variance(panel, everyone);

  // A stranger scores as the test does on the other voices, and more if the model is open to them.
  const double expected = on_test + 0.35 * (on_model - among);
  const double deviation = std::sqrt(0.45 * variance + 0.55) * (1 - 0.45 / count);
  const double as_shown = pivot + 2.2 * (panel.levelled(test, claim) - expected - 2.7 * deviation);

  // Caution eases by the score that the model is seen to share with those voices, unless they share
  // more among themselves than with it and the test: then their setting is another one.
  const double shared = (2 * panel.mean_affinity({claim}, fellows) + on_test) / 3;
  const double belonging = shared - among + 1.45 + 0.3 * std::log(count / 9);
  const double log_ceiling =
      mean_over(fellows, [&](Index v) { return std::log(panel.ceiling(v) / 11); });
  const double vouched = mean_over(fellows, [&](Index v) { return v >= test - cohort ? 1 : 0; });
  const double ease = 3 * std::min(on_model - 0.45, belonging) + 0.7 * vouched + 2.1 * log_ceiling +
                      1.3 * std::log(panel.ceiling(claim) / panel.ceiling(test));
  return {as_shown, panel.cautious_ratio(claim, std::max(ease, 0.0))};
}

}  // namespace

std::vector<SettingRatios> setting_ratios(const Panel& panel, const std::vector<Index>& claims,
                                          const Strangers& strangers) {
  const Index voices = panel.scores.cols();
  require(panel.scores.rows() == voices + 1 && panel.within.rows() == voices + 1 &&
              panel.within.cols() == 3,
          Fault::shape, "a panel needs a row for each voice and one for the test");
  require_positive(strangers.deviation, "the deviation of strangers' scores");
  const StandardPanel standard(panel, strangers);
  std::vector<SettingRatios> ratios;
  for (const Index claim : claims) {
    check_cancelled();
    require(claim >= 0 && claim < voices, Fault::value, "the panel has no voice ", claim);
    ratios.push_back(ratios_of(standard, claim, panel.cohort));
  }
  return ratios;
}

}  // namespace mess::det
