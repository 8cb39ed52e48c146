#include "mx/arrays/axis.h"

#include "kernels/arrays/transpose.h"
#include "memory/buffer.h"
#include "mx/arrays/shape.h"
#include "threads/parallel.h"

namespace mess::mx {

Matrix result_along(const Matrix& x, Axis axis, Index size, Type type) {
  return axis == Axis::across ? Matrix(x.rows(), size, type, x.rate())
                              : Matrix(size, line_count(x, axis), type);
}

template <class From, class To>
Matrix map_lines(const Matrix& x, Axis axis, Index size, const LineMap<From, To>& body) {
  const Index lines = line_count(x, axis);
  const Index length = line_length(x, axis);
  const Index longest = std::max(length, size);
  const bool is_apart = axis == Axis::down && lines > 1 && longest > 1;
  if (longest > 4096) {
    const Matrix rows = is_apart ? transpose(x) : x;
    Matrix result =
        is_apart ? Matrix(lines, size, type_of<To>) : result_along(x, axis, size, type_of<To>);
    parallel_for(lines, [&](Index i) {
      body(rows.row<From>() + i * length, 1, result.writable_row<To>() + i * size);
    });
    return is_apart ? transpose(result) : result;
  }
  // Short lines go in strips that stay in the cache, and that fill the lanes of any vector.
  Matrix result = result_along(x, axis, size, type_of<To>);
  parallel_blocks(lines, round_up(8192 / (longest + 1), 16), [&](Index first, Index count) {
    if (!is_apart) {
      body(x.row<From>() + first * length, count, result.writable_row<To>() + first * size);
      return;
    }
    Buffer<From> in(count, length);
    Buffer<To> out(count, size);
    kernels::transpose(
        kernels::Transposal<From>{x.row<From>() + first, length, count, lines, in.data(), length});
    body(in.data(), count, out.data());
    kernels::transpose(kernels::Transposal<To>{out.data(), count, size, size,
                                               result.writable_row<To>() + first, lines});
  });
  return result;
}

template Matrix map_lines(const Matrix&, Axis, Index, const LineMap<float, float>&);
template Matrix map_lines(const Matrix&, Axis, Index, const LineMap<float, double>&);
template Matrix map_lines(const Matrix&, Axis, Index, const LineMap<double, double>&);

Matrix join(const Matrices& parts, Axis axis) {
  if (axis != Axis::all) {
    return axis == Axis::down ? join_rows(parts) : join_columns(parts);
  }
  Matrices columns;
  for (const Matrix& part : parts) {
    columns.push_back(part.reshaped(part.size(), 1));
  }
  return join_rows(columns);
}

}  // namespace mess::mx
