#include "form/temporal/warping.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/probit.h"
#include "form/temporal/rows.h"
#include "kernels/signal/window_ranks.h"
#include "memory/buffer.h"
#include "mx/arrays/shape.h"
#include "threads/parallel.h"

namespace mess::form {
namespace {

/// Element n + b is probit(1/2 + b / 2n), for b from -n to n; the two ends repeat their neighbours.
std::vector<double> normal_scores(Index n) {
  std::vector<double> table(2 * n + 1);
  double x = 0;
  for (Index k = n - 1; k >= 1; --k) {
    x = probit(static_cast<double>(k) / static_cast<double>(2 * n), x);
    table[k] = x;
    table[2 * n - k] = -x;
  }
  table.front() = table[1];
  table.back() = -table[1];
  return table;
}

/// As kernels::balances for one window that is the whole pool, which is sorted in place.
template <class T>
void balances_by_sorting(const T* x, Index rows, T* pool, Index size, std::int32_t* out) {
  hwy::Sorter()(pool, size, hwy::SortAscending());
  constexpr Index group = 64;  // searches that go in step, so that none waits for its own load
  for (Index first = 0; first < rows; first += group) {
    const Index count = std::min(group, rows - first);
    std::array<Index, group> below{};
    for (Index left = size; left > 1; left -= left / 2) {
      for (Index i = 0; i < count; ++i) {
        below[i] += left / 2 * static_cast<Index>(pool[below[i] + left / 2] < x[first + i]);
      }
    }
    for (Index i = 0; i < count; ++i) {
      const T own = x[first + i];
      const Index low = below[i] + static_cast<Index>(pool[below[i]] < own);
      Index high = low + static_cast<Index>(low < size && pool[low] == own);
      if (high < size && pool[high] == own) {  // a tie
        high = std::upper_bound(pool + high, pool + size, own) - pool;
      }
      out[first + i] = static_cast<std::int32_t>(low + high - size);
    }
  }
}

}  // namespace

Matrix warp(const Matrix& x, const std::optional<Matrix>& mask, const WarpingOptions& options) {
  require_within(static_cast<double>(options.span.value_or(1)), 1, 10'001, "-span");
  require(x.rows() <= INT32_MAX, Fault::limit, "cannot rank ", x.rows(), " rows");
  require_finite(x, "the input");
  const std::vector<Index> marked = marked_or_all(x, mask);
  if (x.size() == 0) {
    return x;
  }
  const Index size = std::ssize(marked);
  const Index span = std::min(options.span.value_or(size), size);
  std::vector<Index> starts(x.rows());
  for (Index t = 0, earlier = 0; t < x.rows(); ++t) {
    starts[t] = std::clamp<Index>(earlier - span / 2, 0, size - span);
    earlier += earlier < size && marked[earlier] == t ? 1 : 0;
  }
  const std::vector<double> scores = normal_scores(span);
  const Matrix columns = mx::transpose(x);
  Matrix warped(x.cols(), x.rows(), x.type());
  with_type(x.type(), [&]<class T>() {
    parallel_blocks(x.cols(), divide_up(8192, x.rows()), [&](Index first, Index count) {
      Buffer<T> pool(size);
      Buffer<std::int32_t> balances(x.rows());
      for (Index c = first; c < first + count; ++c) {
        const T* column = columns.row<T>(c);
        std::transform(marked.begin(), marked.end(), pool.data(),
                       [&](Index t) { return column[t]; });
        if (span == size && size > 512) {
          balances_by_sorting(column, x.rows(), pool.data(), size, balances.data());
        } else {
          kernels::balances(column, pool.data(), starts, span, balances.data());
        }
        std::transform(
            balances.data(), balances.data() + x.rows(), warped.writable_row<T>(c),
            [&](std::int32_t balance) { return static_cast<T>(scores[span + balance]); });
      }
    });
  });
  return mx::transpose(warped).with_rate(x.rate());
}

}  // namespace mess::form
