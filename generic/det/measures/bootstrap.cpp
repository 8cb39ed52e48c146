#include "det/measures/bootstrap.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "det/trials/speakers.h"
#include "mx/arrays/order.h"
#include "mx/formulas/evaluate.h"
#include "mx/sampling/random.h"
#include "threads/parallel.h"

namespace mess::det {
namespace {

/// How often each is drawn. Those without a model are drawn apart, so that targets never run out.
std::vector<double> draw(const Speakers& speakers, Index seed) {
  const Index count = std::ssize(speakers.names);
  const Matrix uniform = mx::random(count, 1, {{}, mx::Distribution::uniform, seed});
  std::vector<double> times(count);
  for (Index s = 0; s < count; ++s) {
    const Index first = s < speakers.enrolled ? 0 : speakers.enrolled;
    const Index size = s < speakers.enrolled ? speakers.enrolled : count - speakers.enrolled;
    ++times[first + static_cast<Index>(uniform.at(s, 0) * static_cast<double>(size))];
  }
  return times;
}

/// One system's trials, sorted once, whose curve can be drawn again with any weights.
class WeightedCurve {
 public:
  WeightedCurve(const Trials& trials, const std::vector<Index>& of_model,
                const std::vector<Index>& of_test)
      : corners_(counted_corners(trials)) {
    std::vector<std::size_t> order(trials.scores().size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](auto a, auto b) { return trials.scores()[a] < trials.scores()[b]; });
    for (const std::size_t i : order) {
      const Key::Trial& trial = trials.key()->trials[i];
      if (trial.target) {
        targets_.push_back(of_model[trial.pair.model]);
      } else {
        impostors_.emplace_back(of_model[trial.pair.model], of_test[trial.pair.test]);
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

Matrices resample(const std::vector<std::vector<Trials>>& systems, Measure which,
                  const ResampleOptions& options) {
  require_within(static_cast<double>(options.samples), 10, 1e6, "-samples");
  require(!systems.empty() && !systems[0].empty(), Fault::empty, "there are no trials");
  const Index lists = std::ssize(systems[0]);
  const Speakers speakers(systems[0], options.speakers);
  require(speakers.enrolled > 1, Fault::value, "there is only one speaker to resample");
  std::vector<WeightedCurve> curves;
  Matrices values;
  for (const std::vector<Trials>& system : systems) {
    require(std::ssize(system) == lists, Fault::shape, "the systems must have the same lists");
    for (Index l = 0; l < lists; ++l) {
      systems[0][l].require_same_trials(system[l]);
      curves.emplace_back(system[l], speakers.of_model[l], speakers.of_test[l]);
    }
    values.emplace_back(options.samples, lists, Type::f64);
  }
  parallel_for(options.samples, [&](Index s) {
    const std::vector<double> times = draw(speakers, (options.seed << 32) ^ s);
    for (Index c = 0; c < std::ssize(curves); ++c) {
      Curve curve = curves[c].with(times);
      for (Index again = s + options.samples; curve.empty(); again += options.samples) {
        curve = curves[c].with(draw(speakers, (options.seed << 32) ^ again));
      }
      values[c / lists].writable_row<double>(s)[c % lists] = measure(which, curve, options);
    }
  });
  return values;
}

std::pair<double, double> interval(const Trials& trials, Measure which,
                                   const IntervalOptions& options) {
  require_within(options.level, 0, 1, "-level");
  std::vector<std::vector<Trials>> systems{{trials}};
  if (options.against) {
    systems.push_back({*options.against});
  }
  const Matrices each = resample(systems, which, options);
  const Matrix values = options.against ? mx::arithmetic<'-'>(each[0], each[1]) : each[0];
  const Matrix ends = mx::quantiles(values, {(1 - options.level) / 2, (1 + options.level) / 2}, {});
  return {ends.at(0, 0), ends.at(1, 0)};
}

}  // namespace mess::det
