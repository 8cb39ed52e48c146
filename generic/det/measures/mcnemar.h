// Whether two systems differ on the same trials (thesis Appendix C).
#pragma once

#include "det/measures/errors.h"

namespace mess::det {

/// The exact two-tailed P of Eq. C.7, for the trials that only one or only the other got wrong.
double sign_test(Index a, Index b);

struct McnemarOptions : Costs {
  Criterion at = Criterion::eer;                  ///< each system takes its own best threshold
  std::optional<std::vector<double>> thresholds;  ///< or else these two
};

/// For targets (n) and impostors (m): the counts of Table C.1, and the P of their difference.
Facts mcnemar(const Trials& a, const Trials& b, const McnemarOptions& options);

}  // namespace mess::det
