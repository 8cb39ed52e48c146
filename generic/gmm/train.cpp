#include "gmm/train.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "gvq/lbg.h"

namespace mess::gmm {
namespace {

/// A constant column has no scale of its own, so it gets that of whitened data.
std::vector<double> usable(std::vector<double> variances) {
  std::replace_if(
      variances.begin(), variances.end(), [](double v) { return v < 1e-30; }, 1.0);
  return variances;
}

}  // namespace

void EmOptions::check() const {
  require_within(static_cast<double>(mix), 1, 65536, "-mix");
  require_within(spread, 1e-6, 1e6, "-spread");
  require_within(epsilon, 0, 1e12, "-epsilon");
}

void TrainOptions::check() const {
  EmOptions::check();
  require_within(static_cast<double>(iterations), 0, 1e6, "-iterations");
  require(tolerance >= 0, Fault::value, "-tolerance must not be negative");
}

Model initialize(const gvq::Codebook& codebook, const EmOptions& options) {
  require(codebook.size() == options.mix, Fault::shape, "the codebook has ", codebook.size(),
          " centroids, but -mix is ", options.mix);
  const std::vector<double> global = usable(codebook.variances());
  const auto spread = [&](Index /*k*/, Index i, Index j) {
    return i == j ? options.spread * global[i] : 0;
  };
  return {Matrix::filled(options.mix, 1, 1 / static_cast<double>(options.mix)),
          codebook.centroids(),
          tabulate_spreads(options.mix, codebook.dims(), options.covariance, spread),
          options.covariance};
}

double invertible(double estimate, Index i, Index j, double scale) {
  return i == j ? std::max(estimate, 1e-10 * scale) : estimate * (1 - 1e-5);
}

Model maximise(const Statistics& statistics, const EmOptions& options) {
  const Moments& sums = statistics.moments;
  const double frames = sums.total_count();
  require(frames > 0, Fault::empty, "the statistics are empty: no frames were accumulated");
  const std::vector<double> global = usable(sums.pooled_variances());
  const Matrix weights = tabulate(sums.cells(), 1, [&](Index k, Index /*c*/) {
    return std::max(sums.count(k) / frames, 1e-10);
  });
  const Matrix means =
      tabulate(sums.cells(), sums.dims(), [&](Index k, Index d) { return sums.mean(k, d); });
  const auto spread = [&](Index k, Index i, Index j) {
    const double prior = i == j ? global[i] : 0;
    const double count = sums.count(k) + options.epsilon;
    const double scatter =
        sums.scatter(k, i, j, means.at(k, i), means.at(k, j)) + options.epsilon * prior;
    return count > 0 ? invertible(scatter / count, i, j, prior) : prior;
  };
  return {weights, means, tabulate_spreads(sums.cells(), sums.dims(), sums.covariance(), spread),
          sums.covariance()};
}

double largest_move(const Model& before, const Model& after) {
  double largest = 0;
  for (Index i = 0; i < before.means().size(); ++i) {
    largest = std::max(largest, std::abs(after.means().at(0, i) - before.means().at(0, i)));
  }
  return largest;
}

Model train(const Frames& data, const TrainOptions& options, const Accumulate& accumulate) {
  options.check();
  data.require_some();
  Model model =
      options.from ? *options.from : initialize(gvq::train(data, {.size = options.mix}), options);
  if (options.covariance == Covariance::full) {
    model =
        Model(model.weights(), model.means(), model.spreads(Covariance::full), Covariance::full);
  }
  for (Index pass = 0; pass < options.iterations; ++pass) {
    const Statistics statistics = accumulate ? accumulate(model) : collect(model, data);
    statistics.require_from(model);
    if (const Model before = std::exchange(model, maximise(statistics, options));
        largest_move(before, model) < options.tolerance) {
      break;
    }
  }
  return model;
}

}  // namespace mess::gmm
