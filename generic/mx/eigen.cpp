#include "mx/eigen.h"

#include <cmath>

#include "mx/orthogonal.h"

namespace mess::mx {
namespace {

/// The tridiagonal T with a = Q T Q'. Spoils a.
Band tridiagonal(Columns& a, Reflections& q) {
  const Index n = a.count();
  Band t;
  for (Index k = 0; k < n; ++k) {
    t.diagonal.push_back(a[k][k]);
    if (k + 1 < n) {
      t.beside.push_back(q.add(a[k], k + 1));
      q.apply(1, a, k + 1, n);
      q.apply_from_right(a, k + 1);
    }
  }
  return t;
}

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

}  // namespace

Eigensystem symmetric_eigensystem(const Matrix& a) {
  require_finite(a, "a symmetric matrix");
  const Index n = a.rows();
  Columns columns(
      tabulate(n, n, [&](Index r, Index c) { return a.at(std::max(r, c), std::min(r, c)); }));
  Reflections q(n, n);
  Band t = tridiagonal(columns, q);
  Rotated vectors(q.first_columns(n));
  t.clear(1e-60, [&](Index first, Index last) { sweep_symmetric(t, first, last, vectors); });
  const std::vector<Index> order = t.order();
  return {t.values_in(order), with_fixed_signs(vectors.in_order(order))};
}

Matrix with_fixed_signs(const Matrix& vectors) { return with_signs_fixed_by(vectors, vectors); }

Matrix with_signs_fixed_by(const Matrix& x, const Matrix& guide) {
  std::vector<double> largest(guide.cols());
  for (Index r = 0; r < guide.rows(); ++r) {
    for (Index c = 0; c < guide.cols(); ++c) {
      largest[c] = std::abs(guide.at(r, c)) > std::abs(largest[c]) ? guide.at(r, c) : largest[c];
    }
  }
  return tabulate(x.rows(), x.cols(),
                  [&](Index r, Index c) { return std::copysign(1.0, largest[c]) * x.at(r, c); });
}

}  // namespace mess::mx
