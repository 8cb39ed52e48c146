#include "mx/eigen.h"

#include <cmath>
#include <numeric>

#include "base/parallel.h"
#include "mx/axis.h"
#include "mx/tridiagonal.h"

namespace mess::mx {
namespace {

/// The tridiagonal T with a = Q T Q'. Spoils a.
///
/// With p = A v, a reflection on both sides takes v w' + w v' from A, where w = p - (v . p / 2) v.
/// That waits until the next v is known, so that one pass over A also gives the next p.
Band tridiagonal(Columns& a, Reflections& q) {
  const Index n = a.count();
  Columns room(n, 3);
  const double* v = room[0];
  double* w = room[1];
  double* p = room[2];
  Band t;
  for (Index k = 0; k < n; ++k) {
    kernels::update_symmetric({v, w, v, p, k, k}, a.some(k, 1), n);
    t.diagonal.push_back(a[k][k]);
    if (k + 1 == n) {
      break;
    }
    t.beside.push_back(q.add(a[k], k + 1));
    const double* const next = q.last();
    parallel_blocks(n - k - 1, 4 * lines_per_task(n - k), [&](Index first, Index count) {
      kernels::update_symmetric({v, w, next, p, k + 1 + first, k + 1}, a.some(k + 1 + first, count),
                                n);
    });
    v = next;
    const double half = std::transform_reduce(v + k + 1, v + n, p + k + 1, 0.0) / 2;
    w[k] = 0;
    std::transform(p + k + 1, p + n, v + k + 1, w + k + 1,
                   [=](double image, double own) { return image - half * own; });
  }
  return t;
}

}  // namespace

Eigensystem symmetric_eigensystem(const Matrix& a) {
  require_finite(a, "a symmetric matrix");
  const Index n = a.rows();
  Columns columns(
      tabulate(n, n, [&](Index r, Index c) { return a.at(std::max(r, c), std::min(r, c)); }));
  Reflections q(n, n);
  Eigenpairs pairs = tridiagonal_eigenpairs(tridiagonal(columns, q));
  const Band values{std::move(pairs.values), {}};
  const std::vector<Index> order = values.order();
  for (Index c = 0; c < n; ++c) {
    std::copy_n(pairs.vectors.row<double>(order[c]), n, columns[c]);
  }
  q.multiply(columns);
  return {values.values_in(order), with_fixed_signs(columns.all())};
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
