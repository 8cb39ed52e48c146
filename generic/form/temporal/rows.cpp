#include "form/temporal/rows.h"

#include <cmath>
#include <numeric>

#include "threads/parallel.h"

namespace mess::form {
namespace {

/// Row i of the result is `span` rows of x from first + i step on.
Matrix gather(const Matrix& x, Index first, Index span, Index step) {
  Matrix result = every_step(x, step, span * x.cols());
  if (result.size() == 0) {
    return result;
  }
  with_type(x.type(), [&]<class T>() {
    parallel_blocks(result.rows(), divide_up(1 << 18, result.cols()), [&](Index top, Index count) {
      if (span == 1) {
        copy_extended(x, first + top * step, step, count, result.writable_row<T>(top));
        return;
      }
      for (Index i = top; i < top + count; ++i) {
        copy_extended(x, first + i * step, 1, span, result.writable_row<T>(i));
      }
    });
  });
  return result;
}

}  // namespace

void inherit_bound(const Matrix& result, const Matrix& x, double gain) {
  // A larger bound would save no scan, and would not rule out an overflow.
  if (const double bound = 2 * gain * x.known_bound();
      bound <= largest_squarable && gain <= largest_squarable) {
    result.set_known_bound(bound);
  }
}

Matrix lag(const Matrix& x, Index rows) { return gather(x, -rows, 1, 1); }

Matrix stack(const Matrix& x, const StackOptions& options) {
  require_within(static_cast<double>(options.before), 0, 1e5, "-before");
  require_within(static_cast<double>(options.after), 0, 1e5, "-after");
  return gather(x, -options.before, options.before + 1 + options.after, options.step);
}

Matrix downsample(const Matrix& x, Index step) { return gather(x, 0, 1, step); }

Matrix every_step(const Matrix& x, Index step, Index cols) {
  require_within(static_cast<double>(step), 1, 1e6, "the step");
  return {divide_up(x.rows(), step), cols, x.type(), x.rate() / static_cast<double>(step)};
}

void require_mask(const Matrix& mask) {
  require(mask.is_vector() || mask.size() == 0, Fault::shape, "the mask must be one column, not ",
          mask.rows(), " x ", mask.cols());
  require_finite(mask, "the mask");
}

Index mask_step(const Matrix& x, const Matrix& mask) {
  if (x.rate() == 0 || mask.rate() == 0) {
    return 1;
  }
  const double ratio = mask.rate() / x.rate();
  require(std::abs(ratio - std::round(ratio)) < 1e-6 * ratio, Fault::rate, "the mask's rate, ",
          mask.rate(), " Hz, is not a multiple of the data's, ", x.rate(), " Hz");
  return std::llround(ratio);
}

std::vector<Index> marked_rows(const Matrix& x, const Matrix& mask) {
  require_mask(mask);
  const Index step = mask_step(x, mask);
  require(x.rows() == divide_up(mask.size(), step), Fault::shape, "the data has ", x.rows(),
          " rows, but a mask of ", mask.size(), " calls for ", divide_up(mask.size(), step));
  std::vector<Index> marked;
  marked.reserve(x.rows());
  for (Index t = 0; t < x.rows(); ++t) {
    if (mask.at(0, t * step) != 0) {
      marked.push_back(t);
    }
  }
  return marked;
}

std::vector<Index> marked_or_all(const Matrix& x, const std::optional<Matrix>& mask) {
  std::vector<Index> marked = mask ? marked_rows(x, *mask) : std::vector<Index>();
  if (marked.empty() && x.size() > 0) {
    marked.resize(x.rows());
    std::iota(marked.begin(), marked.end(), 0);
  }
  return marked;
}

void require_odd(Index span, Index least, Index most, const char* option) {
  require(span >= least && span <= most && span % 2 == 1, Fault::value, option,
          " must be an odd number between ", least, " and ", most, ", not ", span);
}

}  // namespace mess::form
