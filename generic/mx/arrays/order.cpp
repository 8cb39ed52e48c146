#include "mx/arrays/order.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "kernels/arrays/bounds.h"
#include "memory/buffer.h"
#include "mx/arrays/make.h"
#include "mx/arrays/reduce.h"

namespace mess::mx {
namespace {

template <class Key>
void sort_keys(Key* keys, Index count) {
  thread_local const hwy::Sorter sorter;
  sorter(keys, count, hwy::SortAscending());
}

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
  sort_keys(finite.data(), std::ssize(finite));
  if (decreasing) {
    std::reverse(out, numbers_end);
  }
}

template <class T>
void sort_lines(const T* lines, Index count, Index length, bool decreasing, T* out) {
  for (Index at = 0; at < count * length; at += length) {
    sort_line(lines + at, length, decreasing, out + at);
  }
}

/// An integer that sorts as the number does, with NaN last.
std::uint64_t sorting_key(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value + 0);
  const std::uint64_t sign = std::uint64_t{1} << 63U;
  return std::isnan(value) ? ~std::uint64_t{0} : (bits & sign) != 0 ? ~bits : bits | sign;
}

/// Each position takes the place of its key's lowest bits. Keys that differ only in those are rare,
/// and are put right afterwards.
template <class T>
void argsort_line(const T* line, Index length, bool decreasing, double* out) {
  const std::uint64_t low = std::bit_ceil(static_cast<std::uint64_t>(length)) - 1;
  const auto key_at = [=](std::uint64_t i) { return sorting_key(decreasing ? -line[i] : line[i]); };
  const auto in_full = [=](std::uint64_t a, std::uint64_t b) {
    return std::pair(key_at(a & low), a) < std::pair(key_at(b & low), b);
  };
  Buffer<std::uint64_t> keys(length);
  for (Index i = 0; i < length; ++i) {
    keys[i] = (key_at(i) & ~low) | i;
  }
  sort_keys(keys.data(), length);
  for (std::uint64_t *first = keys.data(), *end = first + length; first < end;) {
    std::uint64_t* last =
        std::find_if(first + 1, end, [=](std::uint64_t key) { return (key ^ *first) > low; });
    if (last - first > 1 && !std::is_sorted(first, last, in_full)) {
      std::sort(first, last, in_full);
    }
    first = last;
  }
  std::transform(keys.data(), keys.data() + length, out, [=](std::uint64_t key) {
    return static_cast<double>(static_cast<Index>(key & low));
  });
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
    return map_lines<T, T>(x, options.axis, length, [&](const T* lines, Index count, T* out) {
      sort_lines(lines, count, length, options.decreasing, out);
    });
  });
}

Matrix argsort(const Matrix& x, const SortOptions& options) {
  const Index length = line_length(x, options.axis);
  return with_type(x.type(), [&]<class T>() {
    return map_lines<T, double>(x, options.axis, length,
                                [&](const T* lines, Index count, double* out) {
                                  for (Index at = 0; at < count * length; at += length) {
                                    argsort_line(lines + at, length, options.decreasing, out + at);
                                  }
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
    return map_lines<T, T>(x, options.axis, std::ssize(fractions),
                           [&](const T* lines, Index count, T* out) {
                             Buffer<T> sorted(count, length);
                             sort_lines(lines, count, length, false, sorted.data());
                             for (Index line = 0; line < count; ++line) {
                               for (const double fraction : fractions) {
                                 *out++ = interpolated(&sorted[line * length], length, fraction);
                               }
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
