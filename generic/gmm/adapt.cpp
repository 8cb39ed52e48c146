#include "gmm/adapt.h"

#include <algorithm>

#include "gmm/train.h"

namespace mess::gmm {

bool Subset::updates(Parameter parameter) const {
  return std::find(update.begin(), update.end(), parameter) != update.end();
}

Model adapt(const Model& background, const Statistics& statistics, const MapOptions& options) {
  const auto confidence = [&](const std::optional<double>& own) {
    require_within(own.value_or(options.confidence), 0, 1e15, "a confidence");
    return own.value_or(options.confidence);
  };
  const double nu = confidence(options.weights);
  const double eta = confidence(options.means);
  const double rho = confidence(options.variances);
  statistics.require_from(background);
  const Moments& sums = statistics.moments;
  const double frames = sums.total_count();
  require(frames > 0, Fault::empty, "the data is empty: it has no frames");
  const Index size = background.size();
  const Index dims = background.dims();
  const Matrix& prior = background.means();

  Matrix weights = background.weights();
  if (options.updates(Parameter::weights)) {
    const double total = frames + nu * static_cast<double>(size);
    weights = tabulate(size, 1, [&](Index k, Index /*c*/) {
      return std::max((sums.count(k) + nu) / total, 1e-10);
    });
  }
  Matrix means = prior;
  if (options.updates(Parameter::means)) {
    means = tabulate(size, dims, [&](Index k, Index d) {
      const double share = sums.count(k) > 0 ? sums.count(k) / (sums.count(k) + eta) : 0;
      return prior.at(k, d) + share * (sums.mean(k, d) - prior.at(k, d));
    });
  }
  const bool respread = options.updates(Parameter::variances);
  const auto spread = [&](Index k, Index i, Index j) {
    const double old = background.spread(k, i, j);
    if (!respread || sums.count(k) == 0) {
      return old;
    }
    const double moved = (means.at(k, i) - prior.at(k, i)) * (means.at(k, j) - prior.at(k, j));
    const double scatter = sums.scatter(k, i, j, means.at(k, i), means.at(k, j));
    return invertible((scatter + eta * moved + rho * old) / (sums.count(k) + rho), i, j, old);
  };
  const Covariance form = background.covariance();
  return Model(weights, means, tabulate_spreads(size, dims, form, spread), form)
      .adapted_from(background);
}

}  // namespace mess::gmm
