#include "lda/length.h"

#include <algorithm>
#include <cmath>

#include "kernels/arrays/fold.h"
#include "memory/buffer.h"
#include "mx/arrays/axis.h"
#include "threads/parallel.h"

namespace mess::lda {
namespace {

/// `out` may be the rows themselves.
template <class T>
void to_unit_length(const T* rows, Index count, Index cols, T* out) {
  constexpr T tiny = 0x1p-100F;
  auto squares = Buffer<double>::zeros(2, count);
  kernels::fold_across(kernels::Folding<T>{kernels::Fold::squares, rows, count, cols,
                                           &squares[count], squares.data()});
  for (Index r = 0; r < count; ++r, rows += cols, out += cols) {
    const auto length = static_cast<T>(std::sqrt(squares[r]));
    std::transform(rows, rows + cols, out, [by = std::max(length, tiny)](T v) { return v / by; });
    // A tiny length may have lost its digits, so that row has only been enlarged.
    if (length < tiny && std::any_of(out, out + cols, [](T v) { return v != 0; })) {
      to_unit_length(out, 1, cols, out);
    }
  }
}

}  // namespace

Matrix normalise_lengths(const Matrix& x) {
  require_finite(x, "the vectors", largest_squarable);
  Matrix result(x.rows(), x.cols(), x.type(), x.rate());
  with_type(x.type(), [&]<class T>() {
    parallel_blocks(
        x.size() > 0 ? x.rows() : 0, mx::lines_per_task(x.cols()), [&](Index first, Index count) {
          to_unit_length(x.row<T>(first), count, x.cols(), result.writable_row<T>(first));
        });
  });
  return result;
}

}  // namespace mess::lda
