#include "det/measures/curve.h"

#include <algorithm>
#include <cmath>

#include "base/probit.h"

namespace mess::det {
namespace {

Point as_rates(Point counted, const Trials& trials) {
  return {counted.threshold, counted.miss / static_cast<double>(trials.targets().size()),
          counted.false_alarm / static_cast<double>(trials.impostors().size())};
}

}  // namespace

Point point_at(const Trials& trials, double threshold) {
  const auto below = [&](const Scores& scores) {
    return static_cast<double>(std::lower_bound(scores.begin(), scores.end(), threshold) -
                               scores.begin());
  };
  return as_rates({threshold, below(trials.targets()),
                   static_cast<double>(trials.impostors().size()) - below(trials.impostors())},
                  trials);
}

Curve counted_corners(const Trials& trials) {
  const Scores& targets = trials.targets();
  const Scores& impostors = trials.impostors();
  auto t = targets.begin();
  auto i = impostors.begin();
  Curve corners;
  const auto add = [&] {
    const Point point{
        std::min(t != targets.end() ? *t : HUGE_VAL, i != impostors.end() ? *i : HUGE_VAL),
        static_cast<double>(t - targets.begin()), static_cast<double>(impostors.end() - i)};
    if (corners.empty() || corners.back().miss != point.miss ||
        corners.back().false_alarm != point.false_alarm) {
      corners.push_back(point);
    }
  };
  add();
  while (t != targets.end()) {
    const double score = *t;
    i = std::find_if(i, impostors.end(), [&](double s) { return s >= score; });
    add();
    i = std::find_if(i, impostors.end(), [&](double s) { return s > score; });
    t = std::find_if(t, targets.end(), [&](double s) { return s > score; });
    add();
  }
  i = impostors.end();
  add();
  return corners;
}

Curve curve_of(const Trials& trials) {
  Curve curve = counted_corners(trials);
  for (Point& point : curve) {
    point = as_rates(point, trials);
  }
  return curve;
}

Curve convex_hull(const Curve& curve) {
  const auto bulges = [](const Point& a, const Point& b, const Point& c) {
    return (b.miss - a.miss) * (c.false_alarm - a.false_alarm) <=
           (b.false_alarm - a.false_alarm) * (c.miss - a.miss);
  };
  Curve hull;
  for (const Point& point : curve) {
    while (hull.size() >= 2 && bulges(hull[hull.size() - 2], hull.back(), point)) {
      hull.pop_back();
    }
    hull.push_back(point);
  }
  return hull;
}

Matrix points(const Trials& trials, const PointsOptions& options) {
  const Curve curve = options.hull ? convex_hull(curve_of(trials)) : curve_of(trials);
  return tabulate(std::ssize(curve), 3, [&](Index r, Index c) {
    const double rate = c == 1 ? curve[r].miss : curve[r].false_alarm;
    return c == 0 ? curve[r].threshold : options.probit ? probit(rate) : rate;
  });
}

std::vector<Matrix> score_columns(const Trials& trials) {
  const auto column = [](const Scores& scores) {
    return tabulate(std::ssize(scores), 1, [&](Index r, Index /*c*/) { return scores[r]; });
  };
  return {column(trials.targets()), column(trials.impostors())};
}

}  // namespace mess::det
