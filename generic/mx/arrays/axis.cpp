#include "mx/arrays/axis.h"

#include "mx/arrays/shape.h"
#include "threads/parallel.h"

namespace mess::mx {

template <class From, class To>
Matrix map_lines(const Matrix& x, Axis axis, Index size, const LineMap<From, To>& body) {
  const Index length = line_length(x, axis);
  const Matrix lines = axis == Axis::down ? transpose(x) : x;
  Matrix result(line_count(x, axis), size, type_of<To>, axis == Axis::across ? x.rate() : 0);
  parallel_blocks(result.rows(), lines_per_task(length), [&](Index first, Index count) {
    for (Index i = first; i < first + count; ++i) {
      body(lines.row<From>() + i * length, result.writable_row<To>(i));
    }
  });
  return axis == Axis::across ? result : transpose(result);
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
