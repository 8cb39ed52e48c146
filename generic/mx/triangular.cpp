#include "mx/triangular.h"

#include <Eigen/Cholesky>
#include <numeric>

#include "base/cancel.h"
#include "base/pool.h"
#include "kernels/transpose.h"
#include "kernels/triangle.h"
#include "mx/broadcast.h"
#include "mx/product.h"
#include "mx/shape.h"

namespace mess::mx {
namespace {

using kernels::Substitution;
using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::Map<Eigen::VectorXd>;

constexpr Index leaf = kernels::most_substituted;

/// A copy in double that nothing else holds.
Matrix working_copy(const Matrix& x) { return broadcast(x, {x.rows(), x.cols(), Type::f64}); }

Eigen::Map<const RowMajor> view(const Matrix& x) { return {x.row<double>(), x.rows(), x.cols()}; }

Index first_half(Index count) { return round_up(count / 2, leaf); }

/// Takes the share of the first `known` rows, which are solved, from the rest.
void eliminate_known(const Substitution& s, Index known) {
  multiply_in_blocks(kernels::Product<double>{.rows = s.size - known,
                                              .depth = known,
                                              .cols = s.cols,
                                              .a = s.l + known * s.row_step,
                                              .a_row_step = s.row_step,
                                              .a_col_step = s.col_step,
                                              .b = s.x,
                                              .c = s.x + known * s.stride,
                                              .stride = s.stride,
                                              .subtracts = true});
}

Substitution part_of(Substitution s, Index first, Index count) {
  s.size = count;
  s.l += first * (s.row_step + s.col_step);
  s.x += first * s.stride;
  return s;
}

void substitute_all(const Substitution& s) {
  if (s.size <= leaf) {
    kernels::substitute(s);
    return;
  }
  const Index half = first_half(s.size);
  substitute_all(part_of(s, 0, half));
  eliminate_known(s, half);
  substitute_all(part_of(s, half, s.size - half));
}

/// Solves in place with the upper triangle.
void substitute_upwards(const Matrix& r, Matrix& x) {
  const Index n = r.rows();
  if (x.cols() == 1) {
    view(r).triangularView<Eigen::Upper>().solveInPlace(Vector(x.writable_row<double>(), n));
  } else if (x.size() > 0) {
    substitute_all({n, r.row<double>(n) - 1, -n, -1, false, x.writable_row<double>(n - 1), x.cols(),
                    -x.cols()});
  }
}

/// Turns some rows of a, from the diagonal on, into those of the R with a = R' R. The share of the
/// rows above them is already taken.
bool factor_rows(Matrix& a, Index first, Index count) {
  const Index n = a.rows();
  double* const corner = a.writable_row<double>(first) + first;
  const auto right_of = [&](Index skipped) {
    return Substitution{count, corner, 1, n, false, corner + skipped, n - first - skipped, n};
  };
  if (count <= leaf) {
    using Small =
        Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::ColMajor, leaf, leaf>;
    Eigen::Map<Small, 0, Eigen::OuterStride<>> block(corner, count, count, Eigen::OuterStride<>(n));
    const Eigen::LLT<Small> small(block);
    block = small.matrixL();
    kernels::substitute(right_of(count));
    return small.info() == Eigen::Success && block.diagonal().allFinite();
  }
  // A product also fills the lower triangle beside it, in vain, so the later part is kept short.
  const Index known = std::max(first_half(count), count - 96);
  if (!factor_rows(a, first, known)) {
    return false;
  }
  eliminate_known(right_of(known), known);
  return factor_rows(a, first + known, count - known);
}

}  // namespace

Lu::Lu(const Matrix& a) : both_(working_copy(a)), order_(a.rows()) {
  auto sums = Buffer<double>::zeros(a.cols());
  Vector column_sums(sums.data(), a.cols());
  for (Index r = 0; r < a.rows(); ++r) {
    column_sums += view(both_).row(r).cwiseAbs().transpose();
  }
  norm_ = column_sums.maxCoeff();
  std::iota(order_.begin(), order_.end(), 0);
  factor(0, a.rows());
}

/// Of `count` columns, from the diagonal down.
void Lu::factor(Index first, Index count) {
  if (count <= leaf) {
    factor_panel(first, count);
    return;
  }
  const Index n = both_.rows();
  const Index half = first_half(count);
  factor(first, half);
  double* const corner = both_.writable_row<double>(first) + first;
  const Substitution right{n - first, corner, n, 1, true, corner + half, count - half, n};
  substitute_all(part_of(right, 0, half));
  eliminate_known(right, half);
  factor(first + half, count - half);
}

/// On a copy whose columns lie together.
void Lu::factor_panel(Index first, Index count) {
  const Index n = both_.rows();
  const Index height = n - first;
  double* const corner = both_.writable_row<double>(first) + first;
  Buffer<double> room(count, height);
  kernels::transpose(kernels::Transposal<double>{corner, height, count, n, room.data(), height});
  Eigen::Map<Eigen::MatrixXd> panel(room.data(), height, count);
  for (Index k = 0; k < count; ++k) {
    const auto column = panel.col(k).tail(height - k);
    const double largest = column.cwiseAbs().maxCoeff();
    const Index pivot = k + (std::find_if(column.begin(), column.end() - 1,
                                          [=](double v) { return std::abs(v) == largest; }) -
                             column.begin());
    if (pivot != k) {
      panel.row(k).swap(panel.row(pivot));
      double* const row = both_.writable_row<double>(first + k);
      std::swap_ranges(row, row + n, both_.writable_row<double>(first + pivot));
      std::swap(order_[first + k], order_[first + pivot]);
      sign_ = -sign_;
    }
    auto below = panel.col(k).tail(height - k - 1);
    if (largest != 0) {
      below /= panel(k, k);
    }
    for (Index c = k + 1; c < count; ++c) {
      panel.col(c).tail(height - k - 1) -= panel(k, c) * below;
    }
  }
  kernels::transpose(kernels::Transposal<double>{room.data(), count, height, height, corner, n});
}

std::vector<double> Lu::pivots() const {
  const auto diagonal = view(both_).diagonal();
  std::vector<double> factors(diagonal.begin(), diagonal.end());
  factors.front() *= sign_;
  return factors;
}

// One step of Hager's method ("Condition estimates", 1984). Near a singular matrix the inverse has
// nearly rank one, so it turns any vector without a pattern the same way.
double Lu::condition() const {
  const auto lu = view(both_);
  if (lu.diagonal().cwiseAbs().minCoeff() == 0) {
    return std::numeric_limits<double>::infinity();
  }
  Matrix probe = solve(tabulate(lu.rows(), 1, [&](Index r, Index /*c*/) {
    const double turns = 0.7548776662466927 * static_cast<double>((r + 1) * (r + 2));
    return norm_ * (turns - std::floor(turns) - 0.5);
  }));
  Vector y(probe.writable_row<double>(), lu.rows());
  y = y.unaryExpr([&](double v) { return std::copysign(norm_, v); });
  lu.transpose().triangularView<Eigen::Lower>().solveInPlace(y);
  lu.transpose().triangularView<Eigen::UnitUpper>().solveInPlace(y);
  return y.cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

Matrix Lu::solve(const Matrix& b) const {
  const Index n = both_.rows();
  Matrix x = pick_rows(b.as(Type::f64), order_, 0);
  if (x.cols() == 1) {
    view(both_).triangularView<Eigen::UnitLower>().solveInPlace(
        Vector(x.writable_row<double>(), n));
  } else {
    substitute_all(
        {n, both_.row<double>(), n, 1, true, x.writable_row<double>(), x.cols(), x.cols()});
  }
  substitute_upwards(both_, x);
  return x;
}

std::optional<Matrix> cholesky_factor(const Matrix& a) {
  Matrix r = a.is_vector() ? working_copy(a) : transpose(a.as(Type::f64));
  if (!factor_rows(r, 0, r.rows())) {
    return std::nullopt;
  }
  for (Index i = 0; i < r.rows(); ++i) {
    std::fill_n(r.writable_row<double>(i), i, 0.0);
  }
  return transpose(r);
}

Matrix back_substituted(const Matrix& r, const Matrix& b) {
  Matrix x = working_copy(b);
  substitute_upwards(r, x);
  return x;
}

}  // namespace mess::mx
