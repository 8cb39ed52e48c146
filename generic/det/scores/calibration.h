// From scores to log-likelihood ratios, by logistic regression: of one system, or fusing several.
#pragma once

#include "det/measures/errors.h"

namespace mess::det {

struct CalibrationOptions {
  double prior = 0.5;  ///< P, the weight of the targets in the fit
  double doubt = 1;    ///< k, the misleading trials imagined for each class
};

/// A weight for each system and then an offset, such that l = w's + b minimises
///   P E_target[log(1 + exp(-l - logit P))] + (1 - P) E_impostor[log(1 + exp(l + logit P))].
/// A class of N trials takes the share k / (N + 2k) of its expectation over the other class's
/// scores (Laplace's rule), so that separable data gives ratios of about N / k and not infinity.
/// A trial with a score beyond +-largest_squarable was decided without evidence, and is left out.
std::vector<double> calibrate(const std::vector<Trials>& systems,
                              const CalibrationOptions& options);

/// The trials with the scores w's + b. A score beyond +-largest_squarable stays as it is.
Trials fuse(const std::vector<Trials>& systems, const std::vector<double>& weights);

/// The speakers are dealt into ten folds, and each fold's trials get weights fitted on the others.
Trials fuse_held_out(const std::vector<Trials>& systems);

/// log(Cfa (1 - P) / (Cmiss P)): the log-likelihood ratio from which accepting costs less.
double bayes_threshold(const Costs& costs);

/// The cost at that threshold, over the blind cost.
double actual_dcf(const Trials& trials, const Costs& costs);

}  // namespace mess::det
