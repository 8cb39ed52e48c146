#include "mx/tridiagonal.h"

#include <cmath>
#include <numbers>
#include <numeric>

#include "base/cancel.h"
#include "mx/make.h"
#include "mx/product.h"
#include "mx/shape.h"

namespace mess::mx {
namespace {

/// An implicit QR step, which chases a bulge down the diagonal.
void sweep_symmetric(Band& t, Index first, Index last, Rotated& vectors) {
  std::vector<double>& d = t.diagonal;
  std::vector<double>& e = t.beside;
  double kept = d[first] - nearer_eigenvalue(d[last - 1], e[last - 1], d[last]);
  double bulge = e[first];
  for (Index k = first; k < last; ++k) {
    const Givens g(kept, bulge);
    if (k > first) {
      e[k - 1] = g.length;
    }
    const double mixed = g.sine * (d[k + 1] - d[k]) + 2 * g.cosine * e[k];
    d[k] += g.sine * mixed;
    d[k + 1] -= g.sine * mixed;
    kept = e[k] = g.cosine * mixed - e[k];
    if (k + 1 < last) {
      bulge = g.sine * e[k + 1];
      e[k + 1] *= g.cosine;
    }
    vectors.rotate(k, g);
  }
}

Eigenpairs by_rotations(Band t) {
  const Index n = std::ssize(t.diagonal);
  Rotated vectors{Columns(identity(n, {}))};
  t.clear(1e-60, [&](Index first, Index last) { sweep_symmetric(t, first, last, vectors); });
  const std::vector<Index> order = t.order();
  return {t.values_in(order).values(), transpose(vectors.in_order(order))};
}

/// The eigenvectors of two halves, as a basis in which the whole is diag(poles) + weight z z'.
class Merger {
 public:
  Merger(const Eigenpairs& top, const Eigenpairs& bottom, double link) : poles_(top.values) {
    poles_.insert(poles_.end(), bottom.values.begin(), bottom.values.end());
    const Index half = top.vectors.rows();
    const Index n = std::ssize(poles_);
    const auto zeros = [](const Matrix& beside, const Matrix& below) {
      return Matrix::filled(beside.rows(), below.cols(), 0);
    };
    parts_ = {join_rows({top.vectors, zeros(bottom.vectors, top.vectors)}),
              join_rows({zeros(top.vectors, bottom.vectors), bottom.vectors})};
    double largest = std::abs(link);
    for (Index i = 0; i < n; ++i) {
      reaches_.push_back({i < half, i >= half});
      z_.push_back(
          (i < half ? parts_[0].at(i, half - 1) : std::copysign(1.0, link) * parts_[1].at(i, 0)) /
          std::numbers::sqrt2);
      largest = std::max(largest, std::abs(poles_[i]));
    }
    scale_ = normaliser(largest);
    weight_ = 2 * std::abs(link) * scale_;
    for (double& pole : poles_) {
      pole *= scale_;
    }
    deflate();
  }

  Eigenpairs eigenpairs() const {
    const auto of = [](const std::vector<double>& all, const std::vector<Index>& some) {
      std::vector<double> picked(some.size());
      std::transform(some.begin(), some.end(), picked.begin(), [&](Index i) { return all[i]; });
      return picked;
    };
    Eigenpairs pairs = rank_one_eigenpairs(of(poles_, kept_), of(z_, kept_), weight_);
    const Matrix shares = transpose(pairs.vectors);
    Matrices sides;
    for (const std::size_t side : {0, 1}) {
      std::vector<Index> places;
      std::vector<Index> rows;
      for (Index k = 0; k < std::ssize(kept_); ++k) {
        if (reaches_[kept_[k]][side]) {
          places.push_back(k);
          rows.push_back(kept_[k]);
        }
      }
      sides.push_back(join_rows(
          {transposed_product(pick_rows(shares, places, 0), pick_rows(parts_[side], rows, 0)),
           pick_rows(parts_[side], settled_, 0)}));
    }
    const std::vector<double> rest = of(poles_, settled_);
    pairs.values.insert(pairs.values.end(), rest.begin(), rest.end());
    for (double& value : pairs.values) {
      value /= scale_;
    }
    return {pairs.values, join_columns(sides)};
  }

 private:
  /// A vector that z does not reach is an eigenvector already. Of two with nearly the same pole, a
  /// rotation makes one such.
  void deflate() {
    constexpr double negligible = 0x1p-51;
    std::vector<Index> order = Band{poles_, {}}.order();
    std::reverse(order.begin(), order.end());
    for (const Index i : order) {
      check_cancelled(std::ssize(settled_));
      if (weight_ * std::abs(z_[i]) <= negligible) {
        settled_.push_back(i);
        continue;
      }
      if (!kept_.empty()) {
        const Index j = kept_.back();
        const Givens g(z_[i], z_[j]);
        if (std::abs((poles_[i] - poles_[j]) * g.cosine * g.sine) <= negligible) {
          rotate(i, j, g);
          kept_.pop_back();
          settled_.push_back(j);
        }
      }
      kept_.push_back(i);
    }
  }

  void rotate(Index i, Index j, const Givens& g) {
    const double shift = (poles_[i] - poles_[j]) * g.sine * g.sine;
    poles_[i] = std::max(poles_[i] - shift, poles_[j]);
    poles_[j] += shift;
    z_[i] = g.length;
    for (const std::size_t side : {0, 1}) {
      reaches_[i][side] = reaches_[i][side] || reaches_[j][side];
      double* const a = parts_[side].writable_row<double>(i);
      double* const b = parts_[side].writable_row<double>(j);
      for (Index c = 0; c < parts_[side].cols(); ++c) {
        a[c] = g.cosine * a[c] + g.sine * std::exchange(b[c], g.cosine * b[c] - g.sine * a[c]);
      }
    }
  }

  std::vector<double> poles_;
  std::vector<double> z_;
  double weight_;
  double scale_;
  std::array<Matrix, 2> parts_;               ///< each vector's elements in either half, as a row
  std::vector<std::array<bool, 2>> reaches_;  ///< whether they may be other than zero
  std::vector<Index> kept_;                   ///< with rising poles
  std::vector<Index> settled_;
};

}  // namespace

Eigenpairs tridiagonal_eigenpairs(Band t) {
  const Index half = std::ssize(t.diagonal) / 2;
  if (half <= 20) {
    return by_rotations(std::move(t));
  }
  const double link = t.beside[half - 1];
  t.diagonal[half - 1] -= std::abs(link);
  t.diagonal[half] -= std::abs(link);
  const auto d = t.diagonal.begin();
  const auto e = t.beside.begin();
  return Merger(tridiagonal_eigenpairs({{d, d + half}, {e, e + half - 1}}),
                tridiagonal_eigenpairs({{d + half, t.diagonal.end()}, {e + half, t.beside.end()}}),
                link)
      .eigenpairs();
}

}  // namespace mess::mx
