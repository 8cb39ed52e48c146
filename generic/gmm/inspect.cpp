#include "gmm/inspect.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "mx/sampling/random.h"
#include "threads/parallel.h"

namespace mess::gmm {
namespace {

/// Returns the frame likelihoods, and fills in the posteriors if there is a place for them.
Matrix evaluate(const Model& model, const Matrix& x, Matrix* shares) {
  const Frames data(x);
  data.require_dims(model.dims(), "the model");
  Matrix result(x.rows(), 1, Type::f32, x.rate());
  parallel_blocks(x.rows(), frames_per_task, [&](Index first, Index count) {
    data.for_each_block(first, count, model.points().centre,
                        [&](const kernels::FrameBlock& block, Index at) {
                          kernels::mixture_posteriors(
                              model.gaussians(), block, result.writable_row<float>(at),
                              shares != nullptr ? shares->writable_row<float>(at) : nullptr);
                          checked_sum(result.row<float>(at), block.count);
                        });
  });
  return result;
}

}  // namespace

Matrix frame_likelihoods(const Model& model, const Matrix& x) {
  return evaluate(model, x, nullptr);
}

Matrix posteriors(const Model& model, const Matrix& x) {
  Matrix shares(x.rows(), model.size(), Type::f32, x.rate());
  evaluate(model, x, &shares);
  return shares;
}

Matrix sample(const Model& model, Index count, const SampleOptions& options) {
  const Index dims = model.dims();
  Matrix result(count, dims, Type::f64);
  std::vector<double> bounds = model.weights().values();
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
  const bool full = model.covariance() == Covariance::full;
  Matrices factors;
  for (Index k = 0; full && k < model.size(); ++k) {
    factors.push_back(model.factor(k));
  }
  const Matrix choices = mx::random(count, 1, {{}, mx::Distribution::uniform, ~options.seed});
  const Matrix normals = mx::random(count, dims, {{}, mx::Distribution::normal, options.seed});
  for (Index t = 0; t < count; ++t) {
    const Index k =
        std::upper_bound(bounds.begin(), bounds.end() - 1, choices.at(t, 0)) - bounds.begin();
    const auto* z = normals.row<double>(t);
    for (Index d = 0; d < dims; ++d) {
      const double away = full ? std::inner_product(z, z + d + 1, factors[k].row<double>(d), 0.0)
                               : z[d] * std::sqrt(model.spread(k, d, d));
      result.writable_row<double>(t)[d] = model.means().at(k, d) + away;
    }
  }
  return result;
}

}  // namespace mess::gmm
