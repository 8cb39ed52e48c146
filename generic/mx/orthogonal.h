// What QR, the symmetric eigenproblem and the SVD share: reflections that reduce a matrix to a
// band, and rotations that clear the band (Golub and Van Loan, Matrix Computations, chapters 5 and
// 8). All of it is in double, runs on all cores and can be cancelled.
#pragma once

#include <functional>
#include <vector>

#include "base/matrix.h"
#include "base/pool.h"
#include "kernels/orthogonal.h"

namespace mess::mx {

/// The columns of a matrix, each laid out as a row that the kernels can take.
class Columns {
 public:
  /// Zeros.
  Columns(Index length, Index count);
  /// With zeros below, up to that length.
  Columns(const Matrix& x, Index length);
  explicit Columns(const Matrix& x) : Columns(x, x.rows()) {}

  Index length() const { return length_; }
  Index count() const { return count_; }
  double* operator[](Index c) { return &elements_[c * stride_]; }
  const double* operator[](Index c) const { return &elements_[c * stride_]; }
  kernels::PaddedRows panel(Index top) { return {&elements_[top], count_, stride_}; }
  kernels::PaddedRows some(Index first, Index count) { return {(*this)[first], count, stride_}; }

  /// The first rows.
  Matrix top(Index rows) const;
  Matrix all() const { return top(length_); }

 private:
  Index length_;
  Index count_;
  Index stride_;
  Buffer<double> elements_;
};

/// Q = H0 H1 ..., a product of reflections that start ever lower.
class Reflections {
 public:
  Reflections(Index length, Index most) : vectors_(length, most) {}

  /// Adds the reflection that would clear x below `first`, and returns what it would leave there.
  double add(const double* x, Index first);
  const double* last() const { return list_.back().v; }

  /// Applies the last `count` reflections, in order, to the columns from `left` up to `right`.
  void apply(Index count, Columns& x, Index left, Index right) const;
  /// Multiplies x from the right by the last reflection, in the rows from `top` on at least.
  void apply_from_right(Columns& x, Index top) const;

  /// x becomes Q x.
  void multiply(Columns& x) const { multiply(x, false); }
  /// The first columns of Q.
  Columns first_columns(Index count) const;

 private:
  void multiply(Columns& x, bool is_identity) const;

  Columns vectors_;
  std::vector<kernels::Reflection> list_;
};

/// The rotation that turns (f, g) into (length, 0). Neither may be much above 1.
struct Givens {
  Givens(double f, double g);

  double length;
  double cosine;
  double sine;
};

/// Columns whose rotations wait for many more, so that a panel stays in the cache through them all.
class Rotated {
 public:
  explicit Rotated(Columns columns) : columns_(std::move(columns)) {}

  /// Of column c and the next.
  void rotate(Index c, const Givens& by);
  /// The columns in that order, as a matrix.
  Matrix in_order(const std::vector<Index>& order);

 private:
  void catch_up();

  Columns columns_;
  std::vector<kernels::Rotation> waiting_;
};

/// A diagonal and the one beside it.
struct Band {
  /// Clears `beside` by calls to sweep(first, last) on stretches in which none of it is negligible.
  /// Meanwhile the band is scaled, so that its largest element is between 1 and 2.
  void clear(double negligible, const std::function<void(Index, Index)>& sweep);

  /// The positions of the diagonal's elements, greatest first.
  std::vector<Index> order() const;
  Matrix values_in(const std::vector<Index>& order) const;

  std::vector<double> diagonal;
  std::vector<double> beside;
};

double largest_magnitude(std::span<const double> x);

/// The power of two that brings a magnitude to between 1 and 2, or as near as it can.
double normaliser(double magnitude);

/// Wilkinson's shift: the eigenvalue of [a b; b c] that is nearer to c. b must not be 0.
double nearer_eigenvalue(double a, double b, double c);

}  // namespace mess::mx
