// The trade-off between misses and false alarms. A trial is accepted if its score reaches the
// threshold, so equal scores always move together.
#pragma once

#include <span>
#include <vector>

#include "det/trials/trials.h"

namespace mess::det {

struct Point {
  double threshold;
  double miss;
  double false_alarm;
};

/// Points by rising threshold, from accept-all to reject-all, joined by straight lines.
using Curve = std::vector<Point>;

/// The error rates at one threshold.
Point point_at(const Trials& trials, double threshold);

/// The points at which the curve can turn: just below and above each target's score. The misses and
/// false alarms are counts of trials.
Curve counted_corners(const Trials& trials);

/// The same as rates.
Curve curve_of(const Trials& trials);

/// The lower convex hull: what the best monotonic calibration, or a mix of thresholds, can reach.
Curve convex_hull(const Curve& curve);

struct PointsOptions {
  bool hull = false;
  bool probit = false;  ///< the rates as normal deviates, as on the axes of a DET plot
};

/// A row of threshold, miss and false alarm for each point.
Matrix points(const Trials& trials, const PointsOptions& options);

/// Two columns in rising order: the scores of the targets, and those of the impostors.
std::vector<Matrix> score_columns(const Trials& trials);

}  // namespace mess::det
