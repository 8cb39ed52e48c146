#include "form/temporal/fir.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/memo.h"
#include "form/temporal/coefficients.h"
#include "form/temporal/rows.h"
#include "kernels/signal/fir.h"
#include "memory/buffer.h"
#include "mx/arrays/reduce.h"
#include "mx/arrays/shape.h"
#include "mx/formulas/evaluate.h"
#include "mx/fourier/fft.h"
#include "threads/parallel.h"

namespace mess::form {
namespace {

/// Taps that are `reach` or more from the centre only ever meet an end row, so their sum will do.
std::vector<double> folded(std::span<const double> taps, Index reach) {
  if (std::ssize(taps) <= 2 * reach + 1) {
    return {taps.begin(), taps.end()};
  }
  const auto centre = taps.begin() + (std::ssize(taps) - 1) / 2;
  std::vector<double> near(centre - reach, centre + reach + 1);
  near.front() += std::reduce(taps.begin(), centre - reach);
  near.back() += std::reduce(centre + reach + 1, taps.end());
  return near;
}

/// Whether the FFT beats the kernel, which works in the element type and skips unwanted rows.
bool is_long(Index length, Index step, Type type) {
  return length / step > (type == Type::f32 ? 1500 : 750);
}

/// One column. The transform pads with zeros, so the taps beyond each end are added after it.
template <class T>
void filter_by_fft(const Matrix& x, const std::vector<double>& taps, Index start, Index step,
                   Matrix& result) {
  const std::vector<double> values = x.values();
  const std::vector<double> full = mx::convolve(values, taps);
  const Index length = std::ssize(taps);
  std::vector<double> sum_before(length + 1);
  std::partial_sum(taps.begin(), taps.end(), sum_before.begin() + 1);
  for (Index i = 0; i < result.rows(); ++i) {
    const Index at = start + i * step + (length - 1) / 2;
    const double early = sum_before[length] - sum_before[std::min(at + 1, length)];
    const double late = sum_before[std::max<Index>(at + 1 - x.rows(), 0)];
    *result.writable_row<T>(i) =
        static_cast<T>(full[at] + early * values.front() + late * values.back());
  }
}

/// Each block of input is dealt into `step` phases with its ends repeated, so that each tap
/// multiplies one contiguous run of elements, whatever the width.
template <class T>
void filter_directly(const Matrix& x, const std::vector<double>& taps, Index start, Index step,
                     Matrix& result) {
  const Index cols = x.cols();
  const kernels::Sharing sharing = kernels::best_sharing(std::ssize(taps), step, cols, sizeof(T));
  const Index length = std::ssize(taps) + sharing.margin();
  const std::vector<T> weights(taps.begin(), taps.end());

  const Index phases = std::min(step, length);
  const Index block = round_up(std::max(length, divide_up(12288, cols + 1)),
                               std::max<Index>(kernels::fir_sharers * sharing.stride / cols, 1));
  parallel_blocks(result.rows(), block, [&](Index first, Index count) {
    const Index phase_rows = count + (length - 1) / step;
    const Index size = phases * phase_rows * cols;
    Buffer<T> dealt(size + kernels::fir_overrun);
    std::fill_n(&dealt[size], kernels::fir_overrun, T{});
    std::vector<Index> offsets(length);
    for (Index phase = 0; phase < phases; ++phase) {
      Index offset = phase * phase_rows * cols;
      copy_extended(x, start + first * step + phase - std::ssize(taps) / 2, step, phase_rows,
                    &dealt[offset]);
      for (Index k = length - 1 - phase; k >= 0; k -= step, offset += cols) {
        offsets[k] = offset;
      }
    }
    kernels::weighted_sum(dealt.data(), offsets, weights.data(), sharing,
                          result.writable_row<T>(first), count * cols);
  });
}

/// For what cannot take all columns at once: body(column, its number) gives a column of the result.
Matrix by_columns(const Matrix& x, const std::function<Matrix(const Matrix&, Index)>& body) {
  const Matrix bands = mx::transpose(x);
  Matrices filtered(x.cols());
  parallel_blocks(x.cols(), divide_up(2048, x.rows()), [&](Index first, Index count) {
    for (Index c = first; c < first + count; ++c) {
      filtered[c] = body(mx::transpose(mx::rows(bands, c, 1)).with_rate(x.rate()), c);
    }
  });
  return mx::transpose(mx::join_rows(filtered).reshaped(x.cols(), filtered[0].rows()))
      .with_rate(filtered[0].rate());
}

/// The filter's output at rows start, start + step, ..., `count` in all.
Matrix convolved(const Matrix& x, const std::vector<double>& taps, Index start, Index step,
                 Index count) {
  Matrix result(count, x.cols(), x.type(), x.rate() / static_cast<double>(step));
  const bool by_fft = is_long(std::ssize(taps), step, x.type());
  if (by_fft && x.cols() > 1) {
    return by_columns(x, [&](const Matrix& column, Index /*band*/) {
      return convolved(column, taps, start, step, count);
    });
  }
  with_type(x.type(), [&]<class T>() {
    (by_fft ? filter_by_fft<T> : filter_directly<T>)(x, taps, start, step, result);
  });
  inherit_bound(result, x,
                std::transform_reduce(taps.begin(), taps.end(), 0.0, std::plus(),
                                      [](double tap) { return std::abs(tap); }));
  return result;
}

}  // namespace

Matrix filter(const Matrix& x, const Matrix& taps, const FilterOptions& options) {
  return filter_rows(x, taps, options, 0, every_step(x, options.step, 0).rows());
}

Matrix filter_rows(const Matrix& x, const Matrix& taps, const FilterOptions& options, Index first,
                   Index count) {
  const Coefficients filters(taps, "the taps");
  filters.require_fit(x);
  require_finite(x, "the input");
  if (count == 0 || x.cols() == 0) {
    return {count, x.cols(), x.type(), x.rate() / static_cast<double>(options.step)};
  }
  const auto through = [&](const Matrix& columns, Index band) {
    return convolved(columns, folded(filters.of_band(band), x.rows() - 1), first * options.step,
                     options.step, count);
  };
  return filters.filters() == 1 ? through(x, 0) : by_columns(x, through);
}

Matrix keep_band(const Matrix& x, const std::vector<double>& cutoffs) {
  require(cutoffs.size() == 2, Fault::value, "a band is two cut-offs, as in {1 16}");
  const double rate = required_rate(x, "the input");
  if (x.size() == 0 || (cutoffs[0] == 0 && cutoffs[1] == rate / 2)) {
    return x;
  }
  const auto make = [](double low, double high, double rows_a_second) {
    DesignOptions options;
    options.cutoff = {low, high};
    options.rate = rows_a_second;
    return design(Pass::band, options);
  };
  const Matrix mean = mx::mean(x, {});
  const Matrix varying = mx::arithmetic<'-'>(x, mean);
  const Matrix zeros = mx::arithmetic<'-'>(mean, mean).with_rate(rate);
  const Matrix passed = filter_rows(mx::join_rows({zeros, varying, zeros}),
                                    memoised(make, cutoffs[0], cutoffs[1], rate), {}, 1, x.rows());
  return cutoffs[0] > 0 ? passed : mx::arithmetic<'+'>(passed, mean);
}

Matrix delta(const Matrix& x, const PolynomialOptions& options) {
  return filter(x, polynomial(options), {});
}

}  // namespace mess::form
