// Sorting, quantiles and histograms.
#pragma once

#include <optional>

#include "mx/arrays/axis.h"

namespace mess::mx {

/// NaN comes last in either order.
struct SortOptions : AxisOptions {
  bool decreasing = false;
};
Matrix sort(const Matrix& x, const SortOptions& options);
/// The positions, in double, that would sort x. Equal elements keep their order.
Matrix argsort(const Matrix& x, const SortOptions& options);

/// For each fraction q, the sorted elements interpolated at q (n - 1); NaN if any is NaN.
Matrix quantiles(const Matrix& x, const std::vector<double>& fractions, const AxisOptions& options);
Matrix median(const Matrix& x, const AxisOptions& options);

struct HistogramOptions {
  Index bins = 10;
  std::optional<double> low;   ///< the least element, if not given
  std::optional<double> high;  ///< the greatest
};
/// A row for each of the equal bins: its lower edge, its upper edge, and the number of elements
/// from the one up to the other. Only the last bin holds its upper edge.
Matrix histogram(const Matrix& x, const HistogramOptions& options);

}  // namespace mess::mx
