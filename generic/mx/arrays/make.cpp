#include "mx/arrays/make.h"

#include <cmath>

#include "memory/machine.h"

namespace mess::mx {
namespace {

/// A column of first + r step, computed in double.
Matrix counting(double first, double step, Index count, const MakeOptions& options) {
  const auto element = [&](Index r, Index /*c*/) { return first + static_cast<double>(r) * step; };
  return tabulate(count, 1, element).as(options.type).with_rate(options.rate);
}

/// A square with the vector's elements on its diagonal.
Matrix with_diagonal(const Matrix& vector) {
  const auto element = [&](Index r, Index c) { return r == c ? vector.at(0, r) : 0; };
  return tabulate(vector.size(), vector.size(), element).as(vector.type());
}

}  // namespace

Matrix full(Index rows, Index cols, double value, const MakeOptions& options) {
  return Matrix::filled(rows, cols, value, options.type).with_rate(options.rate);
}

Matrix identity(Index size, const MakeOptions& options) {
  require_allocatable(static_cast<double>(size) * static_cast<double>(size));
  return with_diagonal(Matrix::filled(size, 1, 1, options.type)).with_rate(options.rate);
}

Matrix diagonal(const Matrix& x) {
  if (!x.is_vector()) {
    const auto element = [&](Index r, Index /*c*/) { return x.at(r, r); };
    return tabulate(std::min(x.rows(), x.cols()), 1, element).as(x.type());
  }
  return with_diagonal(x);
}

Matrix range(double start, double stop, const RangeOptions& options) {
  const double count = std::ceil((stop - start) / options.step);
  require(std::isfinite(count) && std::isfinite(options.step), Fault::value, "cannot count from ",
          start, " to ", stop, " in steps of ", options.step);
  require_allocatable(count);  // so that it fits an Index
  return counting(start, options.step, static_cast<Index>(std::max(count, 0.0)), options);
}

Matrix linspace(double first, double last, Index count, const MakeOptions& options) {
  require(std::isfinite(last - first), Fault::value, "cannot space values from ", first, " to ",
          last);
  const double step = (last - first) / static_cast<double>(std::max<Index>(count - 1, 1));
  Matrix result = counting(first, step, count, options);
  if (count > 1) {
    with_type(options.type,
              [&]<class T>() { *result.writable_row<T>(count - 1) = static_cast<T>(last); });
  }
  return result;
}

}  // namespace mess::mx
