#include "mx/algebra/product.h"

#include "kernels/arrays/product.h"
#include "mx/arrays/shape.h"
#include "threads/parallel.h"

namespace mess::mx {
namespace {

constexpr Index task_rows = 192;

/// Copies the lower triangle of a square over its upper one.
void mirror_lower(Matrix& square) {
  const Matrix upper = transpose(square);
  with_type(square.type(), [&]<class T>() {
    for (Index r = 0; r + 1 < square.rows(); ++r) {
      std::copy(upper.row<T>(r) + r + 1, upper.row<T>(r + 1), square.writable_row<T>(r) + r + 1);
    }
  });
}

template <class T>
void multiply_in_blocks(const kernels::Product<T>& whole) {
  const Index task_cols = whole.rows < 6 ? 2048 : 512;
  const Index across = divide_up(whole.cols, task_cols);
  const auto run = [&](Index task) {
    const Index top = task / across * task_rows;
    const Index left = task % across * task_cols;
    kernels::Product<T> part = whole;
    part.rows = std::min(task_rows, whole.rows - top);
    part.cols = std::min(task_cols, whole.cols - left);
    part.a += top * whole.a_row_step;
    part.b += left;
    part.c += top * whole.stride + left;
    part.reach += top - left;
    kernels::multiply(part);
  };
  parallel_for(divide_up(whole.rows, task_rows) * across, run);
}

}  // namespace

Matrix product(const Matrix& a, const Matrix& b) {
  require(a.cols() == b.rows(), Fault::shape, "cannot multiply ", a.rows(), " x ", a.cols(), " by ",
          b.rows(), " x ", b.cols());
  if (a.type() != b.type()) {
    return product(a.as(Type::f64), b.as(Type::f64));
  }
  Matrix result(a.rows(), b.cols(), a.type(), a.rate());
  with_type(a.type(), [&]<class T>() {
    multiply_in_blocks(kernels::Product<T>{a.rows(), a.cols(), b.cols(), a.row<T>(), a.cols(), 1,
                                           b.row<T>(), result.writable_row<T>()});
  });
  return result;
}

Matrix transposed_product(const Matrix& a, const Matrix& b) {
  require(a.rows() == b.rows(), Fault::shape, "cannot multiply the transpose of ", a.rows(), " x ",
          a.cols(), " by ", b.rows(), " x ", b.cols());
  if (a.type() != b.type()) {
    return transposed_product(a.as(Type::f64), b.as(Type::f64));
  }
  if (b.cols() < std::min<Index>(a.cols(), 8)) {
    return transpose(transposed_product(b, a));
  }
  Matrix result(a.cols(), b.cols(), a.type());
  with_type(a.type(), [&]<class T>() {
    const bool is_symmetric = a.row<T>() == b.row<T>() && a.cols() == b.cols();
    multiply_in_blocks(kernels::Product<T>{a.cols(), a.rows(), b.cols(), a.row<T>(), 1, a.cols(),
                                           b.row<T>(), result.writable_row<T>(), b.cols(),
                                           is_symmetric ? 0 : b.cols()});
    if (is_symmetric) {
      mirror_lower(result);
    }
  });
  return result;
}

}  // namespace mess::mx
