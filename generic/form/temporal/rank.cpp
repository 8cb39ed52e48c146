#include "form/temporal/rank.h"

#include <algorithm>

#include "form/temporal/rows.h"
#include "kernels/signal/recursive_filters.h"
#include "memory/buffer.h"
#include "threads/parallel.h"

namespace mess::form {
namespace {

/// An extreme needs no sorting: two windows that overlap give the extreme of one up to twice as
/// long. x has span - 1 more rows than y, and is spoilt.
template <class T>
void moving_extreme(T* x, Index rows, Index cols, Index span, bool greatest, T* y) {
  for (Index covered = 1; covered < span;) {
    const Index shift = std::min(covered, span - covered);
    covered += shift;
    const T* later = x + shift * cols;
    const Index size = (rows + span - covered) * cols;
    for (Index i = 0; i < size; ++i) {
      x[i] = greatest ? std::max(x[i], later[i]) : std::min(x[i], later[i]);
    }
  }
  std::copy_n(x, rows * cols, y);
}

}  // namespace

Matrix moving_quantile(const Matrix& x, double fraction, const RankOptions& options) {
  require_within(fraction, 0, 1, "the fraction");
  const bool is_extreme = fraction == 0 || fraction == 1;
  require_odd(options.span, 1, is_extreme ? 10'000'001 : 10'001, "-span");
  require_finite(x, "the input");
  if (x.size() == 0) {
    return x;
  }
  const Index span = is_extreme ? std::min(options.span, 2 * x.rows() - 1) : options.span;
  Matrix result(x.rows(), x.cols(), x.type(), x.rate());
  with_type(x.type(), [&]<class T>() {
    const Index block = std::max(16 * span, divide_up(16384, x.cols()));
    parallel_blocks(x.rows(), block, [&](Index first, Index count) {
      Buffer<T> padded(count + span - 1, x.cols());
      copy_extended(x, first - span / 2, 1, count + span - 1, padded.data());
      T* out = result.writable_row<T>(first);
      if (is_extreme) {
        moving_extreme(padded.data(), count, x.cols(), span, fraction == 1, out);
      } else {
        kernels::moving_rank(padded.data(), count, x.cols(), span,
                             fraction * static_cast<double>(span - 1), out);
      }
    });
  });
  return result;
}

}  // namespace mess::form
