#include "mx/algebra/factorisations.h"

#include <Eigen/Core>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/cancel.h"
#include "memory/buffer.h"
#include "mx/algebra/lapack.h"
#include "mx/algebra/product.h"
#include "mx/arrays/shape.h"
#include "mx/sampling/random.h"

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
  require_usable(a);
}

void require_right_side(const Matrix& a, const Matrix& b) {
  require(a.rows() == b.rows(), Fault::shape, "the matrix has ", a.rows(),
          " rows, but the right-hand side has ", b.rows());
  require_usable(b);
}

void require_convergence(lapack_int info) {
  require(info == 0, Fault::value, "the factorisation did not converge");
}

/// A matrix of doubles, which must outlive the view.
auto elements_of(const Matrix& x) {
  using Elements = Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  return Eigen::Map<const Elements>(x.row<double>(), x.rows(), x.cols());
}

/// To half the digits of a float, so that rounding in whatever made the matrix does not matter.
Columns symmetric_columns(const Matrix& a) {
  require_square(a);
  const Matrix wide = a.as(Type::f64);
  Columns columns(wide);
  const auto given = elements_of(wide);
  require(std::memcmp(given.data(), columns.data(), wide.bytes()) == 0 ||
              (given - elements_of(columns.transposed())).abs().maxCoeff() <=
                  1e-4 * given.abs().maxCoeff(),
          Fault::value, "the matrix must be symmetric");
  return columns;
}

/// LAPACK cannot be interrupted, so a long call is one that a cancelled caller can leave behind.
/// `passes` is about how many multiplications it takes for each of rows x cols x the lesser.
template <class Work>
auto factorised(const Matrix& a, Index passes, Work work) {
  return abandonable(passes * a.size() * std::min(a.rows(), a.cols()) > 1'000'000'000,
                     std::move(work));
}

/// P a = L U, with partial pivoting.
struct Lu {
  explicit Lu(const Matrix& a) : both(a), swaps(a.rows()) {
    LAPACK(dgetrf_work, both.rows, both.cols, both.data(), both.rows, swaps.data());
  }

  Matrix solve(const Matrix& b) {
    Columns x(b);
    LAPACK(dgetrs_work, 'N', x.rows, x.cols, both.data(), x.rows, swaps.data(), x.data(), x.rows);
    return x.matrix();
  }

  /// `norm` is the greatest sum of magnitudes in a row of a. LAPACK's estimate costs a third as
  /// much as the factors, so it is asked only if a random right-hand side grows.
  bool is_singular(double norm) {
    const Matrix probe = solve(random(both.rows, 1, {{}, Distribution::normal}));
    double inverse_condition = 1;
    if (!(norm * elements_of(probe).abs().sum() < 1e10)) {
      std::vector<double> room(4 * swaps.size());
      std::vector<lapack_int> whole_room(swaps.size());
      LAPACK(dgecon_work, 'I', both.rows, both.data(), both.rows, norm, &inverse_condition,
             room.data(), whole_room.data());
    }
    return !(inverse_condition >= epsilon(Type::f64));
  }

  Columns both;
  std::vector<lapack_int> swaps;
};

/// The determinant is their product.
std::vector<double> signed_pivots(const Matrix& a) {
  require_square(a);
  return factorised(a, 1, [a] {
    Columns lu(a);
    std::vector<lapack_int> swaps(a.rows());
    // Unlike OpenBLAS's quicker dgetrf, it bears a pivot whose reciprocal overflows.
    LAPACK(dgetrf2_work, lu.rows, lu.cols, lu.data(), lu.rows, swaps.data());
    std::vector<double> pivots(a.rows());
    for (Index i = 0; i < a.rows(); ++i) {
      pivots[i] = swaps[i] == i + 1 ? lu(i, i) : -lu(i, i);
    }
    return pivots;
  });
}

/// For each column, the sign of its element of largest magnitude.
std::vector<double> column_signs(const Matrix& x) {
  std::vector<double> largest(x.cols());
  for (Index r = 0; r < x.rows(); ++r) {
    for (Index c = 0; c < x.cols(); ++c) {
      largest[c] = std::abs(x.at(r, c)) > std::abs(largest[c]) ? x.at(r, c) : largest[c];
    }
  }
  std::ranges::transform(largest, largest.begin(), [](double v) { return std::copysign(1.0, v); });
  return largest;
}

Matrix scaled_columns(const Matrix& x, const std::vector<double>& factors) {
  return tabulate(x.rows(), x.cols(), [&](Index r, Index c) { return factors[c] * x.at(r, c); });
}

Eigensystem eigensystem_of(const Columns& given) {
  return factorised(given.transposed(), 5, [a = given]() mutable {
    const lapack_int n = a.rows;
    std::vector<double> values(n);
    // LAPACK puts the least first, so it gets -a. Equal values then keep their order.
    std::transform(a.data(), a.data() + Index{n} * n, a.data(), std::negate());
    require_convergence(LAPACK(dsyevd, 'V', 'L', n, a.data(), n, values.data()));
    std::ranges::transform(values, values.begin(), [](double value) { return 0 - value; });
    return Eigensystem{Matrix::column(values), with_fixed_signs(a.matrix())};
  });
}

struct Singular {
  std::vector<double> values;
  Matrix u;
  Matrix v;
};

Singular singular_system(const Matrix& given, bool with_vectors) {
  require_usable(given);
  return factorised(given, 10, [given, with_vectors] {
    Columns a(given);
    std::vector<double> values(std::min(a.rows, a.cols));
    const Index kept = with_vectors ? std::ssize(values) : 1;
    Columns u(a.rows, kept);
    Columns v_turned(kept, a.cols);
    require_convergence(LAPACK(dgesdd, with_vectors ? 'S' : 'N', a.rows, a.cols, a.data(), a.rows,
                               values.data(), u.data(), u.rows, v_turned.data(), v_turned.rows));
    return Singular{values, u.matrix(), v_turned.transposed()};
  });
}

/// Singular values under this share of the largest count as zero.
double rank_floor(const Matrix& a, Type type) {
  return static_cast<double>(std::max(a.rows(), a.cols())) * epsilon(type);
}

}  // namespace

Matrix solve(const Matrix& a, const Matrix& b) {
  require_right_side(a, b);
  require_square(a);
  const auto work = [a = a.as(Type::f64), b] {
    Lu lu(a);
    require(!lu.is_singular(elements_of(a).abs().rowwise().sum().maxCoeff()), Fault::value,
            "the matrix is singular to working precision");
    return lu.solve(b);
  };
  return factorised(a, 1 + b.cols() / a.cols(), work).as(promoted(a.type(), b.type()));
}

Matrix inverse(const Matrix& a) {
  require_square(a);
  return solve(a, identity(a.rows(), {a.type()}));
}

double determinant(const Matrix& a) {
  // The exponents are kept apart, since part of the product could overflow where the whole does
  // not.
  double fraction = 1;
  long exponent = 0;
  for (const double pivot : signed_pivots(a)) {
    int more = 0;
    fraction = std::frexp(fraction * pivot, &more);
    exponent += more;
  }
  return std::scalbln(fraction, exponent);
}

std::pair<double, double> log_determinant(const Matrix& a) {
  double sign = 1;
  double log = 0;
  for (const double pivot : signed_pivots(a)) {
    sign = pivot == 0 || sign == 0 ? 0 : sign * std::copysign(1.0, pivot);
    log += std::log(std::abs(pivot));
  }
  return {sign, log};
}

Matrix cholesky(const Matrix& a) {
  auto work = [l = symmetric_columns(a)]() mutable {
    const lapack_int n = l.rows;
    // OpenBLAS lets an overflow pass, as a NaN that reaches the last element.
    require(LAPACK(dpotrf_work, 'L', n, l.data(), n) == 0 && l(n - 1, n - 1) > 0, Fault::value,
            "the matrix is not positive definite");
    for (Index c = 0; c < n; ++c) {
      std::fill_n(&l(0, c), c, 0.0);
    }
    return l.matrix();
  };
  return factorised(a, 1, work).as(a.type());
}

Matrices qr(const Matrix& a) {
  require_usable(a);
  return factorised(a, 3, [a] {
    Columns both(a);
    const lapack_int kept = std::min(both.rows, both.cols);
    std::vector<double> scales(kept);
    LAPACK(dgeqrf, both.rows, both.cols, both.data(), both.rows, scales.data());
    std::vector<double> signs(kept);
    for (Index i = 0; i < kept; ++i) {
      signs[i] = both(i, i) < 0 ? -1 : 1;
    }
    const Matrix r = tabulate(kept, both.cols,
                              [&](Index i, Index j) { return j < i ? 0 : signs[i] * both(i, j); });
    LAPACK(dorgqr, both.rows, kept, kept, both.data(), both.rows, scales.data());
    const Matrix q = transpose(rows(both.transposed(), 0, kept));
    return Matrices{scaled_columns(q, signs).as(a.type()), r.as(a.type())};
  });
}

Eigensystem symmetric_eigensystem(const Matrix& a) {
  require_finite(a, "a symmetric matrix");
  return a.size() > 0 ? eigensystem_of(Columns(a)) : Eigensystem{Matrix(0, 1, Type::f64), {}};
}

Matrices eig(const Matrix& a) {
  const Eigensystem system = eigensystem_of(symmetric_columns(a));
  return {system.values.as(a.type()), system.vectors.as(a.type())};
}

Matrix with_fixed_signs(const Matrix& vectors) {
  return scaled_columns(vectors, column_signs(vectors));
}

Matrices svd(const Matrix& a) {
  const Singular parts = singular_system(a, true);
  const std::vector<double> signs = column_signs(parts.v);
  return {scaled_columns(parts.u, signs).as(a.type()), Matrix::column(parts.values).as(a.type()),
          scaled_columns(parts.v, signs).as(a.type())};
}

Index rank(const Matrix& a) {
  const std::vector<double> values = singular_system(a, false).values;
  return std::ranges::count_if(values,
                               [&](double s) { return s > rank_floor(a, a.type()) * values[0]; });
}

Matrix pseudo_inverse(const Matrix& a) {
  Singular parts = singular_system(a, true);
  const double floor = rank_floor(a, a.type()) * parts.values[0];
  for (double& s : parts.values) {
    s = s > floor ? 1 / s : 0;
  }
  return product(scaled_columns(parts.v, parts.values), transpose(parts.u)).as(a.type());
}

Matrix least_squares(const Matrix& a, const Matrix& b) {
  require_right_side(a, b);
  require_usable(a);
  const auto work = [a, b] {
    Columns left(a);
    // The solution takes the place of b, and may be longer.
    Columns x(tabulate(std::max(a.rows(), a.cols()), b.cols(),
                       [&](Index r, Index c) { return r < b.rows() ? b.at(r, c) : 0; }));
    std::vector<double> values(std::min(left.rows, left.cols));
    lapack_int found_rank = 0;
    require_convergence(LAPACK(dgelsd, left.rows, left.cols, x.cols, left.data(), left.rows,
                               x.data(), x.rows, values.data(), rank_floor(a, Type::f64),
                               &found_rank));
    return rows(x.matrix(), 0, a.cols());
  };
  return factorised(a, 10 + b.cols() / a.cols(), work).as(promoted(a.type(), b.type()));
}

}  // namespace mess::mx
