#include "lda/estimate.h"

#include <algorithm>
#include <cmath>

#include "mx/algebra/factorisations.h"
#include "mx/algebra/product.h"
#include "mx/arrays/shape.h"

namespace mess::lda {
namespace {

/// A covariance C with each column in units of its own deviation, where a small eigenvalue means a
/// dependence among the columns and not merely a small unit.
class Standardised {
 public:
  /// The units are those of `total`, against whose size the rank is judged too.
  Standardised(const Matrix& covariance, const Matrix& total, const Matrix& mean)
      : deviations_(tabulate(total.rows(), 1,
                             [&](Index d, Index /*c*/) {
                               const double deviation = std::sqrt(std::max(total.at(d, d), 0.0));
                               return deviation > 1e-14 * std::abs(mean.at(0, d))
                                          ? deviation
                                          : 0;  // or only rounding
                             })),
        eigen_(
            mx::symmetric_eigensystem(tabulate(total.rows(), total.cols(), [&](Index i, Index j) {
              return covariance.at(i, j) * scale(i) * scale(j);
            }))) {
    const std::vector<double> values = eigen_.values.values();
    rank_ = std::ranges::count_if(values,
                                  [&](double v) { return v > 1e-12 * std::max(values[0], 1.0); });
  }

  Index rank() const { return rank_; }

  /// The principal axes of C over the roots of their variances, and zeros beyond the rank. With a
  /// `condition`, the standardised eigenvalues are first raised to the largest over that.
  Transform sphering(const Matrix& mean, std::optional<double> condition = {}) const {
    const Index dims = deviations_.rows();
    const double least = !condition ? 0 : rank_ > 0 ? eigen_.values.at(0, 0) / *condition : 1;
    const auto root = [&](Index c) {
      return std::sqrt(std::max(c < rank_ ? eigen_.values.at(c, 0) : 0, least));
    };
    // C = A A', W = A'^-1 whitens it, and so does W Q for any rotation: that of A' A gives the
    // axes.
    const Matrix a = tabulate(dims, dims, [&](Index r, Index c) {
      return deviations_.at(r, 0) * eigen_.vectors.at(r, c) * root(c);
    });
    const Matrix w = tabulate(dims, dims, [&](Index r, Index c) {
      return root(c) > 0 ? scale(r) * eigen_.vectors.at(r, c) / root(c) : 0;
    });
    const Index kept = condition ? dims : std::max<Index>(rank_, 1);
    const Matrix some = mx::columns(a, 0, kept);
    const Matrix turn = mx::symmetric_eigensystem(mx::transposed_product(some, some)).vectors;
    const Matrix axes = mx::product(some, turn);
    const Matrix vectors = mx::with_fixed_signs(mx::product(mx::columns(w, 0, kept), turn));
    const Matrix variances = mx::transposed_product(axes, axes);
    return {mean,
            tabulate(dims, dims, [&](Index r, Index c) { return c < kept ? vectors.at(r, c) : 0; }),
            tabulate(dims, 1,
                     [&](Index c, Index /*one*/) { return c < kept ? variances.at(c, c) : 0; }),
            rank_};
  }

 private:
  double scale(Index d) const { return deviations_.at(d, 0) > 0 ? 1 / deviations_.at(d, 0) : 0; }

  Matrix deviations_;
  mx::Eigensystem eigen_;
  Index rank_;
};

/// The thesis's E.4, in the data's own units: eigenvalues are raised to the largest over
/// `condition`.
Transform conditioned(const Matrix& covariance, const Matrix& mean, Index rank, double condition) {
  require_within(condition, 1, 1e15, "-condition");
  const mx::Eigensystem eigen = mx::symmetric_eigensystem(covariance);
  const double least = rank > 0 ? eigen.values.at(0, 0) / condition : 1;
  const Matrix vectors = tabulate(covariance.rows(), covariance.cols(), [&](Index r, Index c) {
    return eigen.vectors.at(r, c) / std::sqrt(std::max(eigen.values.at(c, 0), least));
  });
  return {mean, vectors, eigen.values, rank};
}

Transform reduced(const Matrix& mean, const Matrix& vectors, const Matrix& values, Index rank,
                  Index dims) {
  require_within(static_cast<double>(dims), 1, static_cast<double>(vectors.cols()), "-dims");
  return {mean, mx::columns(vectors, 0, dims), mx::rows(values, 0, dims), rank};
}

/// Makes the covariance within classes the identity.
Transform sphering(const Separation& data, const WhitenOptions& options) {
  constexpr double thesis_condition = 500;
  const Index dims = data.within.rows();
  const Matrix total = tabulate(
      dims, dims, [&](Index i, Index j) { return data.within.at(i, j) + data.between.at(i, j); });
  const Standardised within(data.within, total, data.mean);
  if (options.condition) {
    return conditioned(data.within, data.mean, within.rank(), *options.condition);
  }
  return within.sphering(data.mean,
                         within.rank() < dims ? std::optional(thesis_condition) : std::nullopt);
}

}  // namespace

Transform pca(const Accumulator& data, const Reduction& options) {
  const Matrix total = data.total();
  const mx::Eigensystem eigen = mx::symmetric_eigensystem(total);
  return reduced(data.mean(), eigen.vectors, eigen.values,
                 Standardised(total, total, data.mean()).rank(),
                 options.dims.value_or(total.rows()));
}

Transform whiten(const Accumulator& data, const WhitenOptions& options) {
  const Matrix total = data.total();
  const Standardised standard(total, total, data.mean());
  const Transform all = options.condition
                            ? conditioned(total, data.mean(), standard.rank(), *options.condition)
                            : standard.sphering(data.mean());
  return reduced(all.mean(), all.vectors(), all.values(), all.rank(),
                 options.dims.value_or(total.rows()));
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
