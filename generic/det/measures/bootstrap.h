// Confidence intervals that resample speakers. Trials that share a speaker are far from
// independent, so resampling trials would make the intervals much too narrow.
#pragma once

#include "det/measures/errors.h"
#include "det/trials/conditions.h"

namespace mess::det {

struct IntervalOptions : Costs {
  double level = 0.95;
  Index samples = 1000;
  Index seed = 1;
  std::optional<Lookup> speakers;  ///< of the models, where several have one speaker
  std::optional<Trials> against;   ///< then the interval is of the difference from this system
};

/// The percentile interval. A test belongs to the speaker of its target trial, or else is a speaker
/// of its own. A trial counts as often as its speaker was drawn, or its two speakers, multiplied.
std::pair<double, double> interval(const Trials& trials, Measure which,
                                   const IntervalOptions& options);

}  // namespace mess::det
