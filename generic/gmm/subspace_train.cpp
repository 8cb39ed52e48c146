#include "gmm/subspace_train.h"

#include <cmath>

#include "kernels/arrays/cholesky.h"
#include "mx/algebra/factorisations.h"
#include "mx/algebra/product.h"
#include "mx/arrays/reduce.h"
#include "mx/arrays/shape.h"
#include "mx/sampling/random.h"
#include "threads/parallel.h"

namespace mess::gmm {
namespace {

using kernels::triangle;

/// Sums over utterances. Those of E[w w'] are packed triangles.
struct FactorSums {
  Matrix moments;   ///< of E[w w']
  Matrix weighted;  ///< of N_k E[w w'], a row for each component
  Matrix crossed;   ///< of E[w] F'

  FactorSums& operator+=(const FactorSums& other) {
    add_to(moments, other.moments);
    add_to(weighted, other.weighted);
    add_to(crossed, other.crossed);
    return *this;
  }
};

FactorSums expect(const Subspace& subspace, const Batch& batch) {
  Factors factors = subspace.infer(batch, true);
  Matrix& moments = factors.covariances;
  for (Index u = 0; u < moments.rows(); ++u) {
    const auto* w = factors.means.row<float>(u);
    for (Index i = 0; i < subspace.rank(); ++i) {
      float* row = moments.writable_row<float>(u) + triangle(i);
      std::transform(row, row + i + 1, w, row,
                     [own = w[i]](float sum, float other) { return sum + own * other; });
    }
  }
  return {mx::product(Matrix::filled(1, moments.rows(), 1, Type::f32), moments),
          mx::product(mx::transpose(batch.counts), moments),
          mx::product(mx::transpose(factors.means), batch.sums)};
}

/// T_k = (sum of F_k E[w]') (sum of N_k E[w w'])^-1.
Matrix maximise(FactorSums& sums) {
  constexpr float ridge = 1e-3F;  // gives a component with no frames loadings of zero
  Matrix basis = mx::transpose(sums.crossed);
  const Index dims = basis.rows() / sums.weighted.rows();
  parallel_blocks(sums.weighted.rows(), 16, [&](Index first, Index count) {
    kernels::solve({count, basis.cols(), ridge, sums.weighted.writable_row<float>(first), dims,
                    basis.writable_row<float>(first * dims), false});
  });
  return basis;
}

/// The symmetric square root of the mean of E[w w'].
Matrix prior_root(const Matrix& moments, Index rank, Index count) {
  const mx::Eigensystem eigen =
      mx::symmetric_eigensystem(tabulate(rank, rank, [&](Index i, Index j) {
        return moments.at(0, triangle(std::max(i, j)) + std::min(i, j)) /
               static_cast<double>(count);
      }));
  const Matrix scaled = tabulate(rank, rank, [&](Index r, Index c) {
    return eigen.vectors.at(r, c) * std::sqrt(std::max(eigen.values.at(c, 0), 0.0));
  });
  return mx::product(scaled, mx::transpose(eigen.vectors)).as(Type::f32);
}

/// Small, so that the first pass is a step of power iteration towards the strongest directions.
Subspace random_subspace(const Model& background, const SubspaceOptions& options) {
  require_within(static_cast<double>(options.rank), 1, Subspace::highest_rank, "-rank");
  const Matrix noise = mx::random(background.means().size(), options.rank,
                                  {{Type::f32}, mx::Distribution::uniform, options.seed});
  return {background, tabulate(noise.rows(), noise.cols(),
                               [&](Index r, Index c) { return 0.02 * (noise.at(r, c) - 0.5); })};
}

}  // namespace

Subspace train_subspace(const Model& background, const Matrices& statistics,
                        const SubspaceOptions& options) {
  require_within(static_cast<double>(options.iterations), 0, 1000, "-iterations");
  const Utterances utterances(background, statistics);
  const auto has_frames = [](const Matrix& x) {
    return mx::sum(mx::columns(x, 0, 1), {}).at(0, 0) > 0;
  };
  require(options.iterations == 0 || std::any_of(statistics.begin(), statistics.end(), has_frames),
          Fault::empty, "the data is empty: it has no frames");
  Subspace subspace = options.from ? Subspace::of_loadings(background, *options.from)
                                   : random_subspace(background, options);
  for (Index pass = 0; pass < options.iterations; ++pass) {
    FactorSums sums = parallel_sum(
        utterances.count(), Utterances::per_task,
        [&](Index first, Index count) { return expect(subspace, utterances.batch(first, count)); });
    require_finite(sums.moments, "the moments of the factors");
    const Matrix root = prior_root(sums.moments, subspace.rank(), utterances.count());
    subspace = Subspace(background, mx::product(maximise(sums), root));
  }
  return subspace;
}

}  // namespace mess::gmm
