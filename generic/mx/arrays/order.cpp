#include "mx/arrays/order.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/arrays/bounds.h"
#include "memory/array.h"
#include "mx/arrays/make.h"
#include "mx/arrays/reduce.h"

namespace mess::mx {
namespace {

/// With NaN last.
template <class T>
void sort_line(const T* line, Index length, bool decreasing, T* out) {
  std::transform(line, line + length, out, [](T v) { return v + 0; });  // else -0 and 0 would mix
  T* numbers_end = out + length;
  std::span<T> finite(out, length);
  if (kernels::first_beyond(out, length, std::numeric_limits<T>::max()) < length) {
    // Highway's sort can lose infinities.
    numbers_end = std::partition(out, numbers_end, [](T v) { return !std::isnan(v); });
    T* const first = std::partition(out, numbers_end, [](T v) { return v < 0 && std::isinf(v); });
    finite = {first, std::partition(first, numbers_end, [](T v) { return std::isfinite(v); })};
  }
  thread_local const hwy::Sorter sorter;
  sorter(finite.data(), finite.size(), hwy::SortAscending());
  if (decreasing) {
    std::reverse(out, numbers_end);
  }
}

template <class T>
void argsort_line(const T* line, Index length, bool decreasing, double* out) {
  Array<std::pair<T, Index>> keys(length);
  for (Index i = 0; i < length; ++i) {
    keys[i] = {decreasing ? -line[i] : line[i], i};
  }
  std::ranges::stable_sort(keys, [](const auto& a, const auto& b) {
    return a.first < b.first || (std::isnan(b.first) && !std::isnan(a.first));
  });
  std::ranges::transform(keys, out,
                         [](const auto& key) { return static_cast<double>(key.second); });
}

template <class T>
T interpolated(const T* sorted, Index length, double fraction) {
  const double place = fraction * static_cast<double>(length - 1);
  const auto whole = static_cast<Index>(place);
  const double share = place - static_cast<double>(whole);
  const T below = sorted[whole];
  const T above = sorted[share > 0 ? whole + 1 : whole];
  return std::isnan(sorted[length - 1]) ? sorted[length - 1]
         : below == above               ? below
                                        : static_cast<T>((1 - share) * below + share * above);
}

}  // namespace

Matrix sort(const Matrix& x, const SortOptions& options) {
  const Index length = line_length(x, options.axis);
  return with_type(x.type(), [&]<class T>() {
    return map_lines<T, T>(x, options.axis, length, [&](const T* line, T* out) {
      sort_line(line, length, options.decreasing, out);
    });
  });
}

Matrix argsort(const Matrix& x, const SortOptions& options) {
  const Index length = line_length(x, options.axis);
  return with_type(x.type(), [&]<class T>() {
    return map_lines<T, double>(x, options.axis, length, [&](const T* line, double* out) {
      argsort_line(line, length, options.decreasing, out);
    });
  });
}

Matrix quantiles(const Matrix& x, const std::vector<double>& fractions,
                 const AxisOptions& options) {
  for (const double fraction : fractions) {
    require_within(fraction, 0, 1, "a quantile's fraction");
  }
  const Index length = line_length(x, options.axis);
  require(length > 0, Fault::empty, "there is no quantile of no elements");
  return with_type(x.type(), [&]<class T>() {
    return map_lines<T, T>(x, options.axis, std::ssize(fractions), [&](const T* line, T* out) {
      Buffer<T> sorted(length);
      sort_line(line, length, false, sorted.data());
      for (const double fraction : fractions) {
        *out++ = interpolated(sorted.data(), length, fraction);
      }
    });
  });
}

Matrix median(const Matrix& x, const AxisOptions& options) { return quantiles(x, {0.5}, options); }

Matrix histogram(const Matrix& x, const HistogramOptions& options) {
  const Index bins = options.bins;
  require_within(static_cast<double>(bins), 1, 1e7, "-bins");
  if (!options.low || !options.high) {
    require_finite(x, "a histogram without -low and -high");
  }
  double low = options.low ? *options.low : minimum(x, {Axis::all}).at(0, 0);
  double high = options.high ? *options.high : maximum(x, {Axis::all}).at(0, 0);
  if (low == high) {
    low -= 0.5;
    high += 0.5;
  }
  const double scale = static_cast<double>(bins) / (high - low);
  require(scale > 0 && std::isfinite(scale), Fault::value, "cannot make bins from ", low, " to ",
          high);
  const std::vector<double> edges = linspace(low, high, bins + 1, {}).values();
  std::vector<double> counts(bins);
  with_type(x.type(), [&]<class T>() {
    for (const double value : std::span(x.row<T>(), x.size())) {
      if (value >= low && value <= high) {
        // Rounding can put a value next to the bin that its edges say.
        Index bin = std::min(static_cast<Index>((value - low) * scale), bins - 1);
        bin += value < edges[bin] ? -1 : bin + 1 < bins && value >= edges[bin + 1] ? 1 : 0;
        ++counts[bin];
      }
    }
  });
  return tabulate(bins, 3, [&](Index r, Index c) { return c == 2 ? counts[r] : edges[r + c]; });
}

}  // namespace mess::mx
