#include "det/measures/errors.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "threads/parallel.h"

namespace mess::det {
namespace {

double crossing(const Curve& curve) {
  const auto after = std::partition_point(curve.begin(), curve.end(),
                                          [](const Point& p) { return p.miss < p.false_alarm; });
  const Point& before = after[-1];
  const double gap = before.false_alarm - before.miss;
  return before.miss + (after->miss - before.miss) * gap / (gap + after->miss - after->false_alarm);
}

const Point& cheapest(const Curve& curve, const Costs& costs) {
  costs.check();
  return *std::min_element(curve.begin(), curve.end(), [&](const Point& a, const Point& b) {
    return costs.of(a) < costs.of(b);
  });
}

/// Each side of the hull pools its trials under one likelihood ratio, which is its slope.
double calibrated_cllr(const Curve& curve) {
  const Curve hull = convex_hull(curve);
  double bits = 0;
  for (std::size_t i = 1; i < hull.size(); ++i) {
    const double targets = hull[i].miss - hull[i - 1].miss;
    const double impostors = hull[i - 1].false_alarm - hull[i].false_alarm;
    if (targets > 0 && impostors > 0) {
      bits += targets * std::log2(1 + impostors / targets) +
              impostors * std::log2(1 + targets / impostors);
    }
  }
  return bits / 2;
}

/// The mean of log(1 + exp(sign x score)), without overflow.
double mean_surprise(const Scores& scores, double sign) {
  const double sum = parallel_sum(std::ssize(scores), 65536, [&](Index first, Index count) {
    double part = 0;
    for (Index i = first; i < first + count; ++i) {
      part += std::max(sign * scores[i], 0.0) + std::log1p(std::exp(-std::abs(scores[i])));
    }
    return part;
  });
  return sum / static_cast<double>(scores.size());
}

double equal_error_threshold(const Trials& trials) {
  const auto gap = [&](double threshold) {
    const Point point = point_at(trials, threshold);
    return point.miss - point.false_alarm;
  };
  // The gap rises with the threshold, so the best score of each kind is beside its sign change.
  std::vector<double> candidates{HUGE_VAL};
  for (const Scores* scores : {&trials.targets(), &trials.impostors()}) {
    const auto after =
        std::partition_point(scores->begin(), scores->end(), [&](double s) { return gap(s) < 0; });
    candidates.insert(candidates.end(), after == scores->begin() ? after : after - 1,
                      after == scores->end() ? after : after + 1);
  }
  std::sort(candidates.begin(), candidates.end());
  return *std::min_element(candidates.begin(), candidates.end(),
                           [&](double a, double b) { return std::abs(gap(a)) < std::abs(gap(b)); });
}

}  // namespace

void Costs::check() const {
  require(prior > 0 && prior < 1, Fault::value, "-prior must be above 0 and below 1, not ", prior);
  require_positive(miss, "-cmiss");
  require_positive(false_alarm, "-cfa");
}

double measure(Measure which, const Curve& curve, const Costs& costs) {
  switch (which) {
    case Measure::eer: return crossing(curve);
    case Measure::mde: return costs.of(cheapest(curve, costs));
    case Measure::mindcf: return costs.of(cheapest(curve, costs)) / costs.blind();
    default: return calibrated_cllr(curve);
  }
}

double equal_error_rate(const Trials& trials, const EerOptions& options) {
  return crossing(options.hull ? convex_hull(curve_of(trials)) : curve_of(trials));
}

double cllr(const Trials& trials) {
  return (mean_surprise(trials.targets(), -1) + mean_surprise(trials.impostors(), 1)) /
         (2 * std::numbers::ln2);
}

double best_threshold(const Trials& trials, Criterion criterion, const Costs& costs) {
  return criterion == Criterion::eer ? equal_error_threshold(trials)
                                     : cheapest(curve_of(trials), costs).threshold;
}

Facts hard_decisions(const Trials& trials, double threshold, const Costs& costs) {
  costs.check();
  const Point point = point_at(trials, threshold);
  return {{"hde", costs.of(point)},
          {"miss", costs.of({0, point.miss, 0})},
          {"fa", costs.of({0, 0, point.false_alarm})},
          {"pmiss", point.miss},
          {"pfa", point.false_alarm},
          {"dcf", costs.of(point) / costs.blind()}};
}

Facts average(const std::vector<Trials>& conditions, const Costs& costs) {
  require(!conditions.empty(), Fault::empty, "the list of conditions is empty");
  Facts means{{"eer", 0.0}, {"mde", 0.0}, {"mindcf", 0.0}};
  for (const Trials& trials : conditions) {
    const Curve curve = curve_of(trials);
    for (const Measure which : {Measure::eer, Measure::mde, Measure::mindcf}) {
      std::get<double>(means[static_cast<std::size_t>(which)].second) +=
          measure(which, curve, costs) / static_cast<double>(conditions.size());
    }
  }
  return means;
}

}  // namespace mess::det
