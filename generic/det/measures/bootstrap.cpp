#include "det/measures/bootstrap.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "mx/arrays/order.h"
#include "mx/sampling/random.h"
#include "threads/parallel.h"

namespace mess::det {
namespace {

/// The speakers of the models and of the tests, as numbers.
struct Speakers {
  Speakers(const Key& key, const std::optional<Lookup>& lookup) {
    Names names;
    for (const std::string& model : key->models.all()) {
      of_model.push_back(names.add(lookup && lookup->contains(model) ? lookup->at(model) : model));
    }
    count = enrolled = names.size();
    of_test.assign(key->tests.size(), -1);
    for (const Key::Trial& trial : key->trials) {
      of_test[trial.pair.test] =
          trial.target ? of_model[trial.pair.model] : of_test[trial.pair.test];
    }
    for (Index& speaker : of_test) {
      speaker = speaker < 0 ? count++ : speaker;
    }
  }

  /// How often each is drawn. Those without a model are drawn apart, so that targets never run out.
  std::vector<double> draw(Index seed) const {
    const Matrix uniform = mx::random(count, 1, {{}, mx::Distribution::uniform, seed});
    std::vector<double> times(count);
    for (Index s = 0; s < count; ++s) {
      const Index first = s < enrolled ? 0 : enrolled;
      const Index size = s < enrolled ? enrolled : count - enrolled;
      ++times[first + static_cast<Index>(uniform.at(s, 0) * static_cast<double>(size))];
    }
    return times;
  }

  std::vector<Index> of_model;
  std::vector<Index> of_test;
  Index enrolled;
  Index count;
};

/// One system's trials, sorted once, whose curve can be drawn again with any weights.
class WeightedCurve {
 public:
  WeightedCurve(const Trials& trials, const Speakers& speakers)
      : corners_(counted_corners(trials)) {
    std::vector<std::size_t> order(trials.scores().size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](auto a, auto b) { return trials.scores()[a] < trials.scores()[b]; });
    for (const std::size_t i : order) {
      const Key::Trial& trial = trials.key()->trials[i];
      if (trial.target) {
        targets_.push_back(speakers.of_model[trial.pair.model]);
      } else {
        impostors_.emplace_back(speakers.of_model[trial.pair.model],
                                speakers.of_test[trial.pair.test]);
      }
    }
  }

  /// Empty if one kind of trial has no weight.
  Curve with(const std::vector<double>& times) const {
    Curve curve;
    double missed = 0;
    double rejected = 0;
    std::size_t t = 0;
    std::size_t i = 0;
    for (const Point& corner : corners_) {
      for (; t < static_cast<std::size_t>(corner.miss); ++t) {
        missed += times[targets_[t]];
      }
      for (; i < impostors_.size() - static_cast<std::size_t>(corner.false_alarm); ++i) {
        rejected += times[impostors_[i].first] * times[impostors_[i].second];
      }
      curve.push_back({corner.threshold, missed, rejected});
    }
    for (Point& point : curve) {
      point = {point.threshold, point.miss / missed, 1 - point.false_alarm / rejected};
    }
    return missed > 0 && rejected > 0 ? curve : Curve();
  }

 private:
  Curve corners_;
  std::vector<Index> targets_;
  std::vector<std::pair<Index, Index>> impostors_;
};

}  // namespace

std::pair<double, double> interval(const Trials& trials, Measure which,
                                   const IntervalOptions& options) {
  require_within(options.level, 0, 1, "-level");
  require_within(static_cast<double>(options.samples), 10, 1e6, "-samples");
  const Speakers speakers(trials.key(), options.speakers);
  require(speakers.enrolled > 1, Fault::value, "there is only one speaker to resample");
  const WeightedCurve ours(trials, speakers);
  std::optional<WeightedCurve> theirs;
  if (options.against) {
    trials.require_same_trials(*options.against);
    theirs.emplace(*options.against, speakers);
  }
  Matrix values(options.samples, 1, Type::f64);
  parallel_for(options.samples, [&](Index s) {
    std::vector<double> times;
    Curve curve;
    for (Index draw = s; curve.empty(); draw += options.samples) {
      times = speakers.draw((options.seed << 32) ^ draw);
      curve = ours.with(times);
    }
    *values.writable_row<double>(s) = measure(which, curve, options) -
                                      (theirs ? measure(which, theirs->with(times), options) : 0);
  });
  const Matrix ends = mx::quantiles(values, {(1 - options.level) / 2, (1 + options.level) / 2}, {});
  return {ends.at(0, 0), ends.at(1, 0)};
}

}  // namespace mess::det
