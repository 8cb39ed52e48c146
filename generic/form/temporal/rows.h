// Moving rows about in time. Beyond its ends, an utterance repeats its first and last rows.
#pragma once

#include <algorithm>
#include <optional>

#include "data/matrix.h"
#include "mx/arrays/row_loops.h"

namespace mess::form {

/// Writes rows first, first + step, ... of x, `count` in all. x must have a row.
template <class T>
void copy_extended(const Matrix& x, Index first, Index step, Index count, T* out) {
  const Index cols = x.cols();
  const Index inside = std::clamp<Index>(first < 0 ? divide_up(-first, step) : 0, 0, count);
  const Index beyond =
      std::clamp<Index>(first < x.rows() ? divide_up(x.rows() - first, step) : 0, inside, count);
  const auto copy = [&](Index from, Index to, Index row, Index stride) {
    if (from < to && stride == 1) {
      std::copy_n(x.row<T>(row), (to - from) * cols, out + from * cols);
    } else if (from < to) {
      mx::copy_rows(to - from, cols, mx::strided(x.row<T>(row), stride * cols),
                    mx::strided(out + from * cols, cols));
    }
  };
  copy(0, inside, 0, 0);
  copy(inside, beyond, first + inside * step, step);
  copy(beyond, count, x.rows() - 1, 0);
}

/// Notes that no element of the result is larger than `gain` times the largest of x, but for
/// rounding.
void inherit_bound(const Matrix& result, const Matrix& x, double gain);

/// y[t] = x[t - rows].
Matrix lag(const Matrix& x, Index rows);

struct StackOptions {
  Index before = 4;
  Index after = 4;
  Index step = 1;  ///< keep rows 0, step, 2 step, ...
};

/// Row t is rows t - before to t + after of x, side by side.
Matrix stack(const Matrix& x, const StackOptions& options);

/// Rows 0, step, 2 step, ..., with no filtering.
Matrix downsample(const Matrix& x, Index step);

/// An uninitialised matrix for every step-th row of x; fails if the step is out of range.
Matrix every_step(const Matrix& x, Index step, Index cols);

/// Fails unless the mask is finite, and a column, a row or empty.
void require_mask(const Matrix& mask);

/// Elements of the mask for each row of x, by their rates.
Index mask_step(const Matrix& x, const Matrix& mask);

/// The positions of the rows of x where the mask is not 0. If x was down-sampled, which the two
/// rates show, row i goes by element i step of the mask.
std::vector<Index> marked_rows(const Matrix& x, const Matrix& mask);

/// The same, but all the rows if there is no mask or it marks none.
std::vector<Index> marked_or_all(const Matrix& x, const std::optional<Matrix>& mask);

/// Fails unless the span is odd, since only then has it a middle to centre on a row.
void require_odd(Index span, Index least, Index most, const char* option);

}  // namespace mess::form
