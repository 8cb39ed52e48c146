// The columns of a matrix, its rows, or all its elements, as lines that lie together in memory.
#pragma once

#include <functional>

#include "data/matrix.h"

namespace mess::mx {

/// NumPy's numbers: 0 runs down each column, and 1 across each row.
enum class Axis { down, across, all };
inline std::vector<std::string> names_of(Axis /*axis*/) { return {"0", "1", "all"}; }

struct AxisOptions {
  Axis axis = Axis::down;
};

/// The number of lines along that axis, and of elements in each.
inline Index line_count(const Matrix& x, Axis axis) {
  return axis == Axis::down ? x.cols() : axis == Axis::across ? x.rows() : 1;
}
inline Index line_length(const Matrix& x, Axis axis) {
  return axis == Axis::down ? x.rows() : axis == Axis::across ? x.cols() : x.size();
}

/// Takes a line, and fills a line of the result.
template <class From, class To>
using LineMap = std::function<void(const From* line, To* out)>;

/// A line of `size` elements for each line of x, whose type must be From, on all cores.
/// Across rows, the rate is kept.
template <class From, class To>
Matrix map_lines(const Matrix& x, Axis axis, Index size, const LineMap<From, To>& body);

/// The parts one below another, side by side, or as one column of all their elements.
Matrix join(const Matrices& parts, Axis axis);

/// Lines of that length that make a task worth a thread.
constexpr Index lines_per_task(Index length) { return divide_up(32768, length + 1); }

}  // namespace mess::mx
