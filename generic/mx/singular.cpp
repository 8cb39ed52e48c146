#include "mx/singular.h"

#include <cmath>
#include <numeric>

#include "mx/make.h"
#include "mx/orthogonal.h"
#include "mx/product.h"
#include "mx/shape.h"
#include "mx/triangular.h"

namespace mess::mx {
namespace {

/// a = Q R. If a is tall, R has its singular values and is small.
struct Triangular {
  explicit Triangular(const Matrix& a) : size(std::min(a.rows(), a.cols())), q(a.rows(), size) {
    constexpr Index panel = 16;  // reflections that each later column takes while in the cache
    Columns x(a);
    for (Index left = 0; left < size; left += panel) {
      const Index right = std::min(left + panel, size);
      for (Index k = left; k < right; ++k) {
        x[k][k] = q.add(x[k], k);
        std::fill(x[k] + k + 1, x[k] + size, 0.0);
        q.apply(1, x, k + 1, right);
      }
      q.apply(right - left, x, right, x.count());
    }
    r = x.top(size);
  }

  Matrix q_times(const Matrix& x, Index rows) const {
    Columns padded(x, rows);
    q.multiply(padded);
    return padded.all();
  }

  Index size;
  Reflections q;
  Matrix r;
};

/// The upper bidiagonal B with a = U B V'.
Band bidiagonal(Columns a, Reflections& u, Reflections& v) {
  const Index n = a.count();
  Band b;
  std::vector<double> row(n);
  for (Index k = 0; k < n; ++k) {
    b.diagonal.push_back(u.add(a[k], k));
    if (k + 1 < n) {
      u.apply(1, a, k + 1, n);
      for (Index c = k + 1; c < n; ++c) {
        row[c] = a[c][k];
      }
      b.beside.push_back(v.add(row.data(), k + 1));
      v.apply_from_right(a, k + 1);
    }
  }
  return b;
}

/// Golub and Kahan's step: a QR step on B'B, which chases a bulge down B itself.
void sweep_shifted(Band& b, Index first, Index last, Rotated& u, Rotated& v) {
  std::vector<double>& d = b.diagonal;
  std::vector<double>& e = b.beside;
  const double above = last - 1 > first ? e[last - 2] : 0;
  double kept =
      d[first] * d[first] - nearer_eigenvalue(d[last - 1] * d[last - 1] + above * above,
                                              d[last - 1] * e[last - 1],
                                              d[last] * d[last] + e[last - 1] * e[last - 1]);
  double bulge = d[first] * e[first];
  for (Index k = first; k < last; ++k) {
    const Givens right(kept, bulge);
    if (k > first) {
      e[k - 1] = right.length;
    }
    const Givens left(right.cosine * d[k] + right.sine * e[k], right.sine * d[k + 1]);
    const double upper = right.cosine * e[k] - right.sine * d[k];
    const double lower = right.cosine * d[k + 1];
    d[k] = left.length;
    kept = e[k] = left.cosine * upper + left.sine * lower;
    d[k + 1] = left.cosine * lower - left.sine * upper;
    if (k + 1 < last) {
      bulge = left.sine * e[k + 1];
      e[k + 1] *= left.cosine;
    }
    v.rotate(k, right);
    u.rotate(k, left);
  }
}

/// Demmel and Kahan's step, with no shift, which carries a zero on the diagonal out at the bottom.
void sweep_unshifted(Band& b, Index first, Index last, Rotated& u, Rotated& v) {
  std::vector<double>& d = b.diagonal;
  std::vector<double>& e = b.beside;
  Givens right(1, 0);
  Givens left(1, 0);
  for (Index k = first; k < last; ++k) {
    right = Givens(d[k] * right.cosine, e[k]);
    if (k > first) {
      e[k - 1] = left.sine * right.length;
    }
    left = Givens(left.cosine * right.length, d[k + 1] * right.sine);
    d[k] = left.length;
    v.rotate(k, right);
    u.rotate(k, left);
  }
  e[last - 1] = d[last] * right.cosine * left.sine;
  d[last] *= right.cosine * left.cosine;
}

struct Singular {
  Singular(const Matrix& a, bool with_vectors) {
    const Index n = a.cols();
    Reflections left(a.rows(), n);
    Reflections right(n, n);
    Band b = bidiagonal(Columns(a), left, right);
    Rotated us(with_vectors ? left.first_columns(n) : Columns(0, n));
    Rotated vs(with_vectors ? right.first_columns(n) : Columns(0, n));
    constexpr double negligible = 0x1p-56;
    b.clear(negligible, [&](Index first, Index last) {
      const auto end = b.diagonal.begin() + last + 1;
      const auto zero = std::find_if(b.diagonal.begin() + first, end,
                                     [](double d) { return std::abs(d) <= negligible; });
      if (zero != end) {
        *zero = 0;
      }
      (zero != end ? sweep_unshifted : sweep_shifted)(b, first, last, us, vs);
    });
    const std::vector<double> signs = b.diagonal;
    std::transform(signs.begin(), signs.end(), b.diagonal.begin(),
                   [](double d) { return std::abs(d); });
    const std::vector<Index> order = b.order();
    const Matrix turned = vs.in_order(order);
    u = us.in_order(order);
    s = b.values_in(order);
    v = tabulate(turned.rows(), n, [&](Index r, Index c) {
      return std::copysign(1.0, signs[order[c]]) * turned.at(r, c);
    });
  }

  Index rank(double floor) const {
    return std::count_if(s.row<double>(), s.row<double>(s.rows()),
                         [&](double value) { return value > floor * s.at(0, 0); });
  }

  Matrix u;
  Matrix s;
  Matrix v;
};

/// Whether the norm of r's inverse proves that all singular values count, without finding them.
bool is_surely_regular(const Matrix& r, double floor) {
  const auto squares = [](const Matrix& x) {
    return std::transform_reduce(x.row<double>(), x.row<double>(x.rows()), x.row<double>(), 0.0);
  };
  const double condition =
      std::sqrt(squares(r) * squares(back_substituted(r, identity(r.rows(), {}))));
  return condition > 0.5 && 2 * floor * condition < 1;  // so not after overflow or underflow
}

/// The pseudo-inverse of r times b.
Matrix shortest_solution(const Matrix& r, const Matrix& b, double floor) {
  if (is_surely_regular(r, floor)) {
    return back_substituted(r, b);
  }
  const Singular parts(r, true);
  const Matrix scaled = tabulate(r.rows(), parts.rank(floor), [&](Index i, Index c) {
    return parts.v.at(i, c) / parts.s.at(c, 0);
  });
  return product(scaled, transposed_product(columns(parts.u, 0, scaled.cols()), b));
}

}  // namespace

Matrices factor_qr(const Matrix& a) {
  const Triangular parts(a);
  Columns q = parts.q.first_columns(parts.size);
  const auto sign = [&](Index i) { return std::copysign(1.0, parts.r.at(i, i)); };
  for (Index c = 0; c < parts.size; ++c) {
    std::transform(q[c], q[c] + a.rows(), q[c],
                   [own = sign(c)](double value) { return own * value; });
  }
  return {q.all(), tabulate(parts.size, a.cols(), [&](Index r, Index c) {
            return r <= c ? sign(r) * parts.r.at(r, c) : 0;
          })};
}

Matrices factor_svd(const Matrix& a) {
  if (a.rows() < 3 * a.cols() / 2 + 8) {
    const Singular parts(a, true);
    return {parts.u, parts.s, parts.v};
  }
  const Triangular reduced(a);
  const Singular parts(reduced.r, true);
  return {reduced.q_times(parts.u, a.rows()), parts.s, parts.v};
}

Index count_singular_values(const Matrix& a, double floor) {
  const Matrix r = Triangular(a).r;
  return is_surely_regular(r, floor) ? r.rows() : Singular(r, false).rank(floor);
}

Matrix tall_pseudo_inverse(const Matrix& a, double floor) {
  const Triangular reduced(a);
  const Matrix inverse = shortest_solution(reduced.r, identity(a.cols(), {}), floor);
  return transpose(reduced.q_times(transpose(inverse), a.rows()));
}

Matrix tall_least_squares(const Matrix& a, const Matrix& b, double floor) {
  const Triangular reduced(a);
  Columns sides(b);
  reduced.q.apply(a.cols(), sides, 0, b.cols());
  return shortest_solution(reduced.r, sides.top(a.cols()), floor);
}

}  // namespace mess::mx
