#include "mx/orthogonal.h"

#include <cmath>
#include <numeric>

#include "base/cancel.h"
#include "base/parallel.h"
#include "kernels/fold.h"
#include "kernels/transpose.h"
#include "mx/axis.h"
#include "mx/shape.h"

namespace mess::mx {
namespace {

using kernels::Fold;
using kernels::panel_cols;

double fold_of(Fold fold, std::span<const double> x) {
  const double centre = 0;
  double total = 0;
  kernels::fold_across(kernels::Folding<double>{fold, x.data(), 1, std::ssize(x), &centre, &total});
  return total;
}

void scale(std::span<double> x, double factor) {
  for (double& value : x) {
    value *= factor;
  }
}

/// Columns for one task, in the groups that the kernel takes together.
Index columns_per_task(Index length, Index reflections) {
  return 4 * lines_per_task(length * reflections);
}

}  // namespace

// The extra cache line keeps columns of a round length out of each other's cache sets.
Columns::Columns(Index length, Index count)
    : length_(length),
      count_(count),
      stride_(round_up(length, panel_cols) + 8),
      elements_(count, stride_) {
  parallel_blocks(count, lines_per_task(stride_), [&](Index first, Index size) {
    std::fill_n((*this)[first], size * stride_, 0.0);
  });
}

Columns::Columns(const Matrix& x, Index length) : Columns(length, x.cols()) {
  const Matrix wide = x.as(Type::f64);
  parallel_blocks(x.rows(), round_up(lines_per_task(count_), 8), [&](Index first, Index rows) {
    kernels::transpose(kernels::Transposal<double>{wide.row<double>(first), rows, count_, count_,
                                                   &elements_[first], stride_});
  });
}

Matrix Columns::top(Index rows) const {
  Matrix x(rows, count_, Type::f64);
  parallel_blocks(rows, round_up(lines_per_task(count_), 8), [&](Index first, Index size) {
    kernels::transpose(kernels::Transposal<double>{&elements_[first], count_, size, stride_,
                                                   x.writable_row<double>(first), count_});
  });
  return x;
}

double Reflections::add(const double* x, Index first) {
  double* const whole = vectors_[std::ssize(list_)];
  list_.push_back({whole, first});
  const std::span<const double> below(x + first + 1, x + vectors_.length());
  const double largest = largest_magnitude(below);
  if (largest == 0) {
    return x[first];
  }
  // Scaled, so that no square that matters overflows or underflows.
  const double factor = normaliser(std::max(largest, std::abs(x[first])));
  const std::span v(whole + first, whole + vectors_.length());
  std::transform(x + first, x + vectors_.length(), v.begin(),
                 [=](double value) { return factor * value; });
  const double length = std::copysign(std::sqrt(fold_of(Fold::squares, v)), v[0]);
  v[0] += length;
  scale(v, 1 / std::sqrt(length * v[0]));
  return -length / factor;
}

void Reflections::apply(Index count, Columns& x, Index left, Index right) const {
  parallel_blocks(right - left, columns_per_task(x.length(), count), [&](Index first, Index size) {
    kernels::reflect_rows(std::span(list_).last(count), x.some(left + first, size), x.length());
  });
}

void Reflections::apply_from_right(Columns& x, Index top) const {
  const Index start = top / panel_cols * panel_cols;
  const Index task = round_up(4 * lines_per_task(x.count()), panel_cols);
  parallel_blocks(x.length() - start, task, [&](Index first, Index size) {
    for (Index r = start + first; r < start + first + size; r += panel_cols) {
      kernels::reflect_panel(list_.back(), x.panel(r));
    }
  });
}

void Reflections::multiply(Columns& x, bool is_identity) const {
  const std::vector<kernels::Reflection> reversed(list_.rbegin(), list_.rend());
  const Index task = std::min<Index>(columns_per_task(x.length(), std::ssize(list_)), 16);
  parallel_blocks(x.count(), task, [&](Index first, Index size) {
    // Reflections that start below a column's 1 leave it alone.
    const Index needed = std::min(std::ssize(list_), is_identity ? first + size : x.length());
    kernels::reflect_rows(std::span(reversed).last(needed), x.some(first, size), x.length());
  });
}

Columns Reflections::first_columns(Index count) const {
  Columns q(vectors_.length(), count);
  for (Index c = 0; c < count; ++c) {
    q[c][c] = 1;
  }
  multiply(q, true);
  return q;
}

Givens::Givens(double f, double g)
    : length(f * f + g * g > 1e-280 ? std::sqrt(f * f + g * g) : 0), cosine(1), sine(0) {
  if (length > 0) {
    cosine = f / length;
    sine = g / length;
  } else if (f != 0 || g != 0) {
    *this = Givens(f * 0x1p400, g * 0x1p400);
    length *= 0x1p-400;
  }
}

void Rotated::rotate(Index c, const Givens& by) {
  waiting_.push_back({c, by.cosine, by.sine});
  if (waiting_.size() == 16384) {
    catch_up();
  }
}

void Rotated::catch_up() {
  parallel_blocks(columns_.length(), panel_cols, [&](Index first, Index /*size*/) {
    kernels::rotate_panel(waiting_, columns_.panel(first));
  });
  waiting_.clear();
}

Matrix Rotated::in_order(const std::vector<Index>& order) {
  catch_up();
  Matrix rows(std::ssize(order), columns_.length(), Type::f64);
  for (Index i = 0; i < rows.rows(); ++i) {
    std::copy_n(columns_[order[i]], rows.cols(), rows.writable_row<double>(i));
  }
  return transpose(rows);
}

void Band::clear(double negligible, const std::function<void(Index, Index)>& sweep) {
  const double factor =
      normaliser(std::max(largest_magnitude(diagonal), largest_magnitude(beside)));
  scale(diagonal, factor);
  scale(beside, factor);
  const auto splits = [&](Index i) {
    const double size = std::abs(beside[i]);
    return size <= negligible ||
           size <= 0x1p-53 * (std::abs(diagonal[i]) + std::abs(diagonal[i + 1]));
  };
  for (Index last = std::ssize(diagonal) - 1, sweeps = 0; last > 0;) {
    Index first = last;
    while (first > 0 && !splits(first - 1)) {
      --first;
    }
    if (first > 0) {
      beside[first - 1] = 0;
    }
    if (first == last) {
      --last;
      continue;
    }
    require(++sweeps <= 30 * std::ssize(diagonal), Fault::value,
            "the factorisation did not converge");
    check_cancelled(16 * sweeps - 1);
    sweep(first, last);
  }
  scale(diagonal, 1 / factor);
}

std::vector<Index> Band::order() const {
  std::vector<Index> positions(diagonal.size());
  std::iota(positions.begin(), positions.end(), 0);
  std::stable_sort(positions.begin(), positions.end(),
                   [&](Index i, Index j) { return diagonal[i] > diagonal[j]; });
  return positions;
}

Matrix Band::values_in(const std::vector<Index>& order) const {
  return tabulate(std::ssize(order), 1, [&](Index r, Index /*c*/) { return diagonal[order[r]]; });
}

double largest_magnitude(std::span<const double> x) {
  return std::max({fold_of(Fold::max, x), -fold_of(Fold::min, x), 0.0});
}

double normaliser(double magnitude) {
  return std::ldexp(1.0, -std::ilogb(std::max(magnitude, 1e-300)));
}

double nearer_eigenvalue(double a, double b, double c) {
  const double half = (a - c) / 2;
  return c - b * (b / (half + std::copysign(std::hypot(half, b), half)));
}

}  // namespace mess::mx
