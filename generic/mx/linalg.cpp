#include "mx/linalg.h"

#include <cmath>
#include <limits>

#include "base/pool.h"
#include "mx/eigen.h"
#include "mx/evaluate.h"
#include "mx/make.h"
#include "mx/orthogonal.h"
#include "mx/product.h"
#include "mx/reduce.h"
#include "mx/shape.h"
#include "mx/singular.h"
#include "mx/triangular.h"

namespace mess::mx {
namespace {

double epsilon(Type type) {
  return with_type(type, []<class T>() -> double { return std::numeric_limits<T>::epsilon(); });
}

void require_usable(const Matrix& a) {
  require(a.size() > 0, Fault::empty, "the matrix must not be empty");
  require_finite(a, "the matrix", 1e150);
  require_memory(64 * static_cast<double>(a.size()));  // the working copies
}

void require_square(const Matrix& a) {
  require(a.rows() == a.cols(), Fault::shape, "the matrix must be square, not ", a.rows(), " x ",
          a.cols());
}

/// To half the digits of a float, so that rounding in whatever made the matrix does not matter.
void require_symmetric(const Matrix& a) {
  require_square(a);
  require_usable(a);
  const Matrix wide = a.as(Type::f64);
  // Each difference also appears negated, so the greatest is the largest.
  const double skew = maximum(arithmetic<'-'>(wide, transpose(wide)), {Axis::all}).at(0, 0);
  require(skew <= 1e-4 * largest_magnitude(std::span(wide.row<double>(), wide.size())),
          Fault::value, "the matrix must be symmetric");
}

void require_right_side(const Matrix& a, const Matrix& b) {
  require(a.rows() == b.rows(), Fault::shape, "the matrix has ", a.rows(),
          " rows, but the right-hand side has ", b.rows());
}

Lu lu_of(const Matrix& a) {
  require_square(a);
  require_usable(a);
  return Lu(a);
}

Matrix solved(const Lu& lu, const Matrix& b, Type type) {
  require(lu.condition() * epsilon(Type::f64) <= 1, Fault::value,
          "the matrix is singular to working precision");
  return lu.solve(b).as(type);
}

/// Singular values under this share of the largest count as zero.
double rank_floor(const Matrix& a, Type type) {
  return static_cast<double>(std::max(a.rows(), a.cols())) * epsilon(type);
}

bool is_wide(const Matrix& a) { return a.cols() > a.rows(); }

/// In double.
Matrix pseudo_inverse_of(const Matrix& a, double floor) {
  return is_wide(a) ? transpose(tall_pseudo_inverse(transpose(a), floor))
                    : tall_pseudo_inverse(a, floor);
}

}  // namespace

Matrix solve(const Matrix& a, const Matrix& b) {
  require_right_side(a, b);
  require_usable(b);
  return solved(lu_of(a), b, promoted(a.type(), b.type()));
}

Matrix inverse(const Matrix& a) {
  const Lu lu = lu_of(a);
  return solved(lu, identity(a.rows(), {}), a.type());
}

double determinant(const Matrix& a) {
  // The exponents are kept apart, since part of the product could overflow where the whole does
  // not.
  double fraction = 1;
  long exponent = 0;
  for (const double pivot : lu_of(a).pivots()) {
    int more = 0;
    fraction = std::frexp(fraction * pivot, &more);
    exponent += more;
  }
  return std::scalbln(fraction, exponent);
}

std::pair<double, double> log_determinant(const Matrix& a) {
  double sign = 1;
  double log = 0;
  for (const double pivot : lu_of(a).pivots()) {
    sign = pivot == 0 || sign == 0 ? 0 : sign * std::copysign(1.0, pivot);
    log += std::log(std::abs(pivot));
  }
  return {sign, log};
}

Matrix cholesky(const Matrix& a) {
  require_symmetric(a);
  const std::optional<Matrix> factor = cholesky_factor(a);
  if (!factor) {
    fail(Fault::value, "the matrix is not positive definite");
  }
  return factor->as(a.type());
}

Matrices qr(const Matrix& a) {
  require_usable(a);
  const Matrices parts = factor_qr(a);
  return {parts[0].as(a.type()), parts[1].as(a.type())};
}

Matrices eig(const Matrix& a) {
  require_symmetric(a);
  const Eigensystem system = symmetric_eigensystem(a);
  return {system.values.as(a.type()), system.vectors.as(a.type())};
}

Matrices svd(const Matrix& a) {
  require_usable(a);
  const Matrices parts = factor_svd(is_wide(a) ? transpose(a) : a);
  const Matrix& u = parts[is_wide(a) ? 2 : 0];
  const Matrix& v = parts[is_wide(a) ? 0 : 2];
  return {with_signs_fixed_by(u, v).as(a.type()), parts[1].as(a.type()),
          with_fixed_signs(v).as(a.type())};
}

Index rank(const Matrix& a) {
  require_usable(a);
  return count_singular_values(is_wide(a) ? transpose(a) : a, rank_floor(a, a.type()));
}

Matrix pseudo_inverse(const Matrix& a) {
  require_usable(a);
  return pseudo_inverse_of(a, rank_floor(a, a.type())).as(a.type());
}

Matrix least_squares(const Matrix& a, const Matrix& b) {
  require_right_side(a, b);
  require_usable(b);
  require_usable(a);
  const double floor = rank_floor(a, Type::f64);
  return (is_wide(a) ? product(pseudo_inverse_of(a, floor), b) : tall_least_squares(a, b, floor))
      .as(promoted(a.type(), b.type()));
}

}  // namespace mess::mx
