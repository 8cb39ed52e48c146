#include "lda/length.h"

#include <cmath>

#include "base/parallel.h"
#include "base/pool.h"
#include "kernels/fold.h"
#include "mx/axis.h"

namespace mess::lda {

Matrix normalise_lengths(const Matrix& x) {
  require_finite(x, "the vectors", largest_squarable);
  Matrix result(x.rows(), x.cols(), x.type(), x.rate());
  with_type(x.type(), [&]<class T>() {
    parallel_blocks(
        x.size() > 0 ? x.rows() : 0, mx::lines_per_task(x.cols()), [&](Index first, Index count) {
          auto squares = Buffer<double>::zeros(2, count);
          kernels::fold_across(kernels::Folding<T>{kernels::Fold::squares, x.row<T>(first), count,
                                                   x.cols(), &squares[count], squares.data()});
          for (Index r = first; r < first + count; ++r) {
            const auto length = static_cast<T>(std::sqrt(squares[r - first]));
            std::transform(x.row<T>(r), x.row<T>(r + 1), result.writable_row<T>(r),
                           [by = length > 0 ? length : 1](T v) { return v / by; });
          }
        });
  });
  return result;
}

}  // namespace mess::lda
