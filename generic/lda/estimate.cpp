#include "lda/estimate.h"

#include <algorithm>
#include <cmath>

#include "mx/eigen.h"
#include "mx/product.h"
#include "mx/shape.h"

namespace mess::lda {
namespace {

/// The eigenvalues that are more than the rounding errors of a covariance of this size.
Index rank_of(const mx::Eigensystem& eigen, double size) {
  const std::vector<double> values = eigen.values.values();
  return std::count_if(values.begin(), values.end(), [&](double v) { return v > 1e-12 * size; });
}

/// The eigenvectors over the roots of their values, which are first raised to `least`. With no such
/// floor, those beyond the rank become zero.
Matrix unit_variance(const mx::Eigensystem& eigen, Index rank, double least) {
  return tabulate(eigen.vectors.rows(), eigen.vectors.cols(), [&](Index r, Index c) {
    return c < rank || least > 0
               ? eigen.vectors.at(r, c) / std::sqrt(std::max(eigen.values.at(c, 0), least))
               : 0;
  });
}

double floor_for(const mx::Eigensystem& eigen, double condition) {
  require_within(condition, 1, 1e15, "-condition");
  return eigen.values.at(0, 0) / condition;
}

Transform reduced(const Matrix& mean, const Matrix& vectors, const Matrix& values, Index rank,
                  Index dims) {
  require_within(static_cast<double>(dims), 1, static_cast<double>(vectors.cols()), "-dims");
  return {mean, mx::columns(vectors, 0, dims), mx::rows(values, 0, dims), rank};
}

/// Makes the covariance within classes the identity. Its rank is judged against the total's size.
Transform sphering(const Separation& data, const WhitenOptions& options) {
  constexpr double thesis_condition = 500;
  const mx::Eigensystem within = mx::symmetric_eigensystem(data.within);
  const Index dims = within.values.size();
  const Matrix total = tabulate(
      dims, dims, [&](Index i, Index j) { return data.within.at(i, j) + data.between.at(i, j); });
  const Index rank = rank_of(within, mx::symmetric_eigensystem(total).values.at(0, 0));
  const double least =
      floor_for(within, options.condition.value_or(rank < dims ? thesis_condition : 1e15));
  return {data.mean, unit_variance(within, rank, rank > 0 ? least : 1), within.values, rank};
}

}  // namespace

Transform pca(const Accumulator& data, const Reduction& options) {
  const mx::Eigensystem eigen = mx::symmetric_eigensystem(data.total());
  return reduced(data.mean(), eigen.vectors, eigen.values, rank_of(eigen, eigen.values.at(0, 0)),
                 options.dims.value_or(eigen.values.size()));
}

Transform whiten(const Accumulator& data, const WhitenOptions& options) {
  const mx::Eigensystem eigen = mx::symmetric_eigensystem(data.total());
  const Index rank = rank_of(eigen, eigen.values.at(0, 0));
  const double least = options.condition ? floor_for(eigen, *options.condition) : 0;
  return reduced(data.mean(), unit_variance(eigen, rank, least), eigen.values, rank,
                 options.dims.value_or(eigen.values.size()));
}

Transform wccn(const Separation& data, const WhitenOptions& options) {
  const Transform all = sphering(data, options);
  require(all.rank() > 0, Fault::value, "WCCN needs a class with two different vectors");
  return reduced(data.mean, all.vectors(), all.values(), all.rank(),
                 options.dims.value_or(data.within.rows()));
}

Transform discriminants(const Separation& data, const WhitenOptions& options) {
  require(data.classes >= 2, Fault::value, "discriminants need two classes or more");
  const Transform within = sphering(data, options);
  const Matrix& sphere = within.vectors();
  const mx::Eigensystem between = mx::symmetric_eigensystem(
      mx::product(mx::transpose(sphere), mx::product(data.between, sphere)));
  return reduced(data.mean, mx::with_fixed_signs(mx::product(sphere, between.vectors)),
                 between.values, within.rank(),
                 options.dims.value_or(std::min(sphere.rows(), data.classes - 1)));
}

}  // namespace mess::lda
