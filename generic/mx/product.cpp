#include "mx/product.h"

#include "base/parallel.h"
#include "kernels/dots.h"
#include "mx/axis.h"
#include "mx/shape.h"

namespace mess::mx {
namespace {

constexpr Index task_rows = 192;
constexpr Index thin_bytes = 16;

template <class T>
void multiply_by_column(const Matrix& a, const Matrix& b, Matrix& result) {
  parallel_blocks(a.rows(), 4 * lines_per_task(a.cols()), [&](Index first, Index count) {
    kernels::times_vector(a.row<T>(first), count, std::span(b.row<T>(), b.rows()),
                          result.writable_row<T>(first));
  });
}

/// Too few columns to fill a vector become rows, whose length does.
template <class T>
void multiply_thin(const Matrix& a, const Matrix& b, Matrix& result) {
  const Matrix turned = transpose(b);
  std::array<const T*, thin_bytes / sizeof(T)> columns{};
  for (Index c = 0; c < b.cols(); ++c) {
    columns[c] = turned.row<T>(c);
  }
  // Whole rows of a few dozen kilobytes at a time, so that memory is read in order.
  const Index block = std::min(task_rows, round_up(divide_up(8192, a.cols()), 3));
  parallel_blocks(a.rows(), block, [&](Index first, Index count) {
    std::array<const T*, task_rows> rows;
    for (Index r = 0; r < count; ++r) {
      rows[r] = a.row<T>(first + r);
    }
    kernels::row_dots(std::span(rows.data(), count), std::span(columns.data(), b.cols()), a.cols(),
                      result.writable_row<T>(first), b.cols());
  });
}

/// Copies the lower triangle of a square over its upper one.
void mirror_lower(Matrix& square) {
  const Matrix upper = transpose(square);
  with_type(square.type(), [&]<class T>() {
    for (Index r = 0; r + 1 < square.rows(); ++r) {
      std::copy(upper.row<T>(r) + r + 1, upper.row<T>(r + 1), square.writable_row<T>(r) + r + 1);
    }
  });
}

}  // namespace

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

template void multiply_in_blocks(const kernels::Product<double>&);

Matrix uniform_product(const Matrix& a, const Matrix& b) {
  require(a.cols() == b.rows(), Fault::shape, "cannot multiply ", a.rows(), " x ", a.cols(), " by ",
          b.rows(), " x ", b.cols());
  if (a.type() != b.type()) {
    return uniform_product(a.as(Type::f64), b.as(Type::f64));
  }
  Matrix result(a.rows(), b.cols(), a.type(), a.rate());
  with_type(a.type(), [&]<class T>() {
    multiply_in_blocks(kernels::Product<T>{a.rows(), a.cols(), b.cols(), a.row<T>(), a.cols(), 1,
                                           b.row<T>(), result.writable_row<T>()});
  });
  return result;
}

Matrix product(const Matrix& a, const Matrix& b) {
  const Type type = promoted(a.type(), b.type());
  const bool is_thin =
      b.cols() * (type == Type::f32 ? 4 : 8) <= thin_bytes && a.cols() > 12 * b.cols();
  if (!is_thin || a.cols() != b.rows()) {
    return uniform_product(a, b);
  }
  Matrix result(a.rows(), b.cols(), type, a.rate());
  with_type(type, [&]<class T>() {
    (b.cols() == 1 ? multiply_by_column<T> : multiply_thin<T>)(a.as(type), b.as(type), result);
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
  if (a.cols() == 1) {
    return product(transpose(a), b);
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
