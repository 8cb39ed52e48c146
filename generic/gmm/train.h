// Training a background model by EM from LBG's centroids (thesis B.6).
#pragma once

#include <functional>

#include "gmm/statistics.h"
#include "gvq/codebook.h"

namespace mess::gmm {

struct EmOptions {
  Index mix = 256;       ///< K, the number of components
  double spread = 2;     ///< xi of Eq. B.18
  double epsilon = 0.2;  ///< epsilon of Eq. B.24, in units of the data's global variances
  Covariance covariance = Covariance::diagonal;

  /// Fails if one is out of range.
  void check() const;
};

struct TrainOptions : EmOptions {
  Index iterations = 5;
  double tolerance = 1e-8;      ///< tau of B.6: stop once no mean moves this far in a pass
  std::optional<Model> from{};  ///< start from this model, and not from LBG

  void check() const;
};

/// Eq. B.18: equal weights, the centroids, and a multiple of the global variances.
Model initialize(const gvq::Codebook& codebook, const EmOptions& options);

/// An estimate of element i, j of a covariance, made safe to invert. A variance stays above 1e-10
/// of its `scale`. Correlations shrink by 1e-5, which is more than single precision has blurred
/// them.
double invertible(double estimate, Index i, Index j, double scale);

/// The M-step, Eq. B.23-B.25. A component that drew no frame keeps its mean and a tiny weight.
Model maximise(const Statistics& statistics, const EmOptions& options);

/// The farthest that a mean has moved in any dimension, which B.6 tests for convergence.
double largest_move(const Model& before, const Model& after);

/// Gives the statistics of the training data under a model, as `collect` does.
using Accumulate = std::function<Statistics(const Model&)>;

Model train(const Frames& data, const TrainOptions& options, const Accumulate& accumulate = {});

}  // namespace mess::gmm
