#include "mx/algebra/dots.h"

#include <algorithm>

#include "kernels/arrays/dots.h"
#include "kernels/arrays/product.h"
#include "mx/arrays/row_loops.h"
#include "mx/arrays/shape.h"
#include "threads/parallel.h"

namespace mess::mx {
namespace {

Matrix gathered(std::span<const float* const> rows, Index width) {
  Matrix x(std::ssize(rows), width, Type::f32);
  copy_rows(
      x.rows(), width, [=](Index r) { return rows[r]; }, strided(x.writable_row<float>(), width));
  return x;
}

/// Short rows would spend their time adding up lanes, so each lane takes a row of b.
void multiply_short_rows(const FloatRows& a, const FloatRows& b, Index width, Matrix& result) {
  const Matrix columns = transpose(gathered(b, width));
  parallel_blocks(result.rows(), 192, [&](Index first, Index count) {
    const Matrix rows = gathered(std::span(a).subspan(first, count), width);
    kernels::multiply(kernels::Product<float>{count, width, result.cols(), rows.row<float>(), width,
                                              1, columns.row<float>(),
                                              result.writable_row<float>(first)});
  });
}

}  // namespace

FloatRows float_rows(const Matrix& x) {
  FloatRows rows;
  for (Index r = 0; r < x.rows(); ++r) {
    rows.push_back(x.row<float>(r));
  }
  return rows;
}

Matrix dots(const FloatRows& a, const FloatRows& b, Index width) {
  constexpr Index block = 48;
  Matrix result(std::ssize(a), std::ssize(b), Type::f32);
  if (width <= 256) {
    multiply_short_rows(a, b, width, result);
    return result;
  }
  const Index across = divide_up(result.cols(), block);
  parallel_for(divide_up(result.rows(), block) * across, [&](Index task) {
    const Index r = task / across * block;
    const Index c = task % across * block;
    kernels::row_dots(std::span(a).subspan(r, std::min(block, result.rows() - r)),
                      std::span(b).subspan(c, std::min(block, result.cols() - c)), width,
                      result.writable_row<float>(r) + c, result.cols());
  });
  return result;
}

Matrix dots(const Matrix& a, const Matrix& b) {
  return dots(float_rows(a), float_rows(b), a.cols());
}

}  // namespace mess::mx
