// Confidence intervals that resample speakers. Trials that share a speaker are far from
// independent, so resampling trials would make the intervals much too narrow.
#pragma once

#include "det/measures/errors.h"
#include "det/trials/conditions.h"

namespace mess::det {

struct ResampleOptions : Costs {
  Index samples = 1000;
  Index seed = 1;
  std::optional<Lookup> speakers;  ///< of the models, where several have one speaker
};

/// Each system is scored on the same lists. For each, a row for each draw of speakers and a column
/// for each list. A trial counts as often as its speaker was drawn, or its two speakers,
/// multiplied. The draws depend on the lists' names and the seed alone, so two calls can be paired
/// too.
Matrices resample(const std::vector<std::vector<Trials>>& systems, Measure which,
                  const ResampleOptions& options);

struct IntervalOptions : ResampleOptions {
  double level = 0.95;
  std::optional<Trials> against;  ///< then the interval is of the difference from this system
};

/// The percentile interval.
std::pair<double, double> interval(const Trials& trials, Measure which,
                                   const IntervalOptions& options);

}  // namespace mess::det
