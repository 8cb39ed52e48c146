// New matrices.
#pragma once

#include "data/matrix.h"

namespace mess::mx {

struct MakeOptions {
  Type type = Type::f64;
  double rate = 0;
};

Matrix full(Index rows, Index cols, double value, const MakeOptions& options);
Matrix identity(Index size, const MakeOptions& options);

/// The diagonal matrix of a row or column, or the diagonal of any other matrix as a column.
Matrix diagonal(const Matrix& x);

struct RangeOptions : MakeOptions {
  double step = 1;
};
/// The column start, start + step, ..., short of `stop`.
Matrix range(double start, double stop, const RangeOptions& options);
/// A column of evenly spaced values, with both ends.
Matrix linspace(double first, double last, Index count, const MakeOptions& options);

}  // namespace mess::mx
