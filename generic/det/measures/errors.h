// Single figures for a system's errors (thesis 4.2).
#pragma once

#include <algorithm>

#include "det/measures/curve.h"

namespace mess::det {

/// Eq. 4.5, with the thesis's values.
struct Costs {
  double prior = 0.01;  ///< of a target
  double miss = 10;
  double false_alarm = 1;

  /// Fails if one is out of range.
  void check() const;
  double of(const Point& point) const {
    return miss * prior * point.miss + false_alarm * (1 - prior) * point.false_alarm;
  }
  /// The cost of the better of accept-all and reject-all.
  double blind() const { return std::min(of({0, 1, 0}), of({0, 0, 1})); }
};

enum class Measure { eer, mde, mindcf, mincllr };
inline std::vector<std::string> names_of(Measure /*measure*/) {
  return {"eer", "mde", "mindcf", "mincllr"};
}

/// eer: where the miss and false-alarm curves cross, linearly interpolated.
/// mde: the least cost at any threshold; mindcf: the same over the blind cost.
/// mincllr: the Cllr after the best monotonic calibration.
double measure(Measure which, const Curve& curve, const Costs& costs = {});

struct EerOptions {
  bool hull = false;
};

double equal_error_rate(const Trials& trials, const EerOptions& options = {});

/// The cost, in bits, of taking the scores as natural log-likelihood ratios.
double cllr(const Trials& trials);

enum class Criterion { eer, mde };
inline std::vector<std::string> names_of(Criterion /*criterion*/) { return {"eer", "mde"}; }

/// The lowest score at which the two rates are closest, or the cost is least. Infinite to reject
/// all.
double best_threshold(const Trials& trials, Criterion criterion, const Costs& costs);

/// The hard-decision error at a threshold, its two parts, and the two rates.
Facts hard_decisions(const Trials& trials, double threshold, const Costs& costs);

/// The means of eer, mde and mindcf over some conditions, as the thesis's A.1 reports them.
Facts average(const std::vector<Trials>& conditions, const Costs& costs);

}  // namespace mess::det
