#include "gmm/subspace.h"

#include "kernels/arrays/cholesky.h"
#include "kernels/arrays/product.h"
#include "mx/algebra/product.h"
#include "threads/parallel.h"

namespace mess::gmm {
namespace {

void require_basis(const Model& background, const Matrix& basis) {
  const Index means = background.means().size();
  require(basis.rows() == means, Fault::shape, "the loadings need a row for each of the model's ",
          means, " means, but they are ", basis.shape());
  require_within(static_cast<double>(basis.cols()), 1, Subspace::highest_rank, "the rank");
  require_finite(basis, "the loadings", largest_squarable);
}

}  // namespace

Subspace::Subspace(Model background, const Matrix& basis)
    : background_(std::move(background)), basis_(basis.as(Type::f32)) {
  require_basis(background_, basis);
  squares_ = Matrix(background_.size(), kernels::triangle(rank()), Type::f32);
  const Index dims = background_.dims();
  parallel_for(background_.size(), [&](Index k) {
    const auto* own = basis_.row<float>(k * dims);
    Buffer<float> square(rank(), rank());
    kernels::multiply(
        kernels::Product<float>{rank(), dims, rank(), own, 1, rank(), own, square.data()});
    for (Index i = 0; i < rank(); ++i) {
      std::copy_n(&square[i * rank()], i + 1,
                  squares_.writable_row<float>(k) + kernels::triangle(i));
    }
  });
}

Subspace::Subspace(const Record& record)
    : Subspace(Model(record.nested("background.")), record.matrix("basis")) {}

Subspace Subspace::of_loadings(const Model& background, const Matrix& loadings) {
  require_basis(background, loadings);
  const Matrix scales = inverse_deviations(background);
  return {background, tabulate(loadings.rows(), loadings.cols(), [&](Index r, Index c) {
            return loadings.at(r, c) * scales.at(0, r);
          })};
}

Record Subspace::record() const {
  return Record().set("basis", basis_).nest("background.", background_.record());
}

Matrix Subspace::loadings() const {
  const Matrix scales = inverse_deviations(background_);
  return tabulate(basis_.rows(), rank(),
                  [&](Index r, Index c) { return basis_.at(r, c) / scales.at(0, r); });
}

Factors Subspace::infer(const Batch& batch, bool with_covariances) const {
  Matrix means = mx::product(batch.sums, basis_);
  Matrix triangles = mx::product(batch.counts, squares_);
  kernels::solve({means.rows(), rank(), 1, triangles.writable_row<float>(), 1,
                  means.writable_row<float>(), with_covariances});
  require_finite(means, "the factors", largest_squarable);
  return {means, with_covariances ? triangles : Matrix()};
}

Matrix Subspace::factors(const Utterances& utterances) const {
  Matrix result(utterances.count(), rank(), Type::f32);
  parallel_blocks(utterances.count(), Utterances::per_task, [&](Index first, Index count) {
    const Matrix means = infer(utterances.batch(first, count), false).means;
    std::copy_n(means.row<float>(), means.size(), result.writable_row<float>(first));
  });
  return result;
}

}  // namespace mess::gmm
