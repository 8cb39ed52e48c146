#include "form/temporal/normalise.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/cancel.h"
#include "form/temporal/rows.h"
#include "kernels/arrays/centre.h"
#include "kernels/arrays/fold.h"

namespace mess::form {
namespace {

/// Sums over a set of rows, around an origin that keeps large means out of the variances.
struct Sums {
  explicit Sums(const std::vector<double>& around)
      : origin(around), first(around.size()), second(around.size()) {}

  /// A sign of -1 takes the row out again.
  template <class T>
  void add(const T* row, double sign) {
    count += sign;
    for (Index c = 0; c < std::ssize(origin); ++c) {
      const double value = row[c] - origin[c];
      first[c] += sign * value;
      second[c] += sign * value * value;
    }
  }

  std::vector<double> origin;
  double count = 0;
  std::vector<double> first;
  std::vector<double> second;
};

/// y = (x - mean) scale, in each column.
struct Standard {
  void take_means(const Sums& sums) {
    const double share = 1 / sums.count;
    for (Index c = 0; c < std::ssize(means); ++c) {
      means[c] = sums.origin[c] + sums.first[c] * share;
    }
  }

  /// Running sums keep the rounding of rows that have left, so a variance that is tiny beside the
  /// whole utterance's squares is none.
  void take_scales(const Sums& sums, const Sums& whole) {
    const double share = 1 / sums.count;
    for (Index c = 0; c < std::ssize(means); ++c) {
      const double scatter = sums.second[c] - sums.first[c] * sums.first[c] * share;
      scales[c] = scatter > 1e-13 * whole.second[c] ? std::sqrt(sums.count / scatter) : 0;
    }
  }

  template <class T>
  void apply(const T* x, T* y) const {
    for (Index c = 0; c < std::ssize(means); ++c) {
      y[c] = static_cast<T>((x[c] - means[c]) * scales[c]);
    }
  }

  std::vector<double> means;
  std::vector<double> scales;
};

template <class T>
std::vector<double> means_over(const Matrix& x, const std::vector<Index>& rows) {
  std::vector<double> means(x.cols());
  for (Index first = 0, end = 1; first < std::ssize(rows); first = end++) {
    check_cancelled();
    const Index most = std::min(first + divide_up(1 << 20, x.cols()), std::ssize(rows));
    while (end < most && rows[end] == rows[end - 1] + 1) {
      ++end;
    }
    kernels::fold_down(kernels::Folding<T>{kernels::Fold::sum, x.row<T>(rows[first]), end - first,
                                           x.cols(), nullptr, means.data()});
  }
  for (double& mean : means) {
    mean /= static_cast<double>(rows.size());
  }
  return means;
}

/// The means are repeated for some rows, which makes the inner loop long whatever the width.
template <class T>
void subtract(const Matrix& x, const std::vector<double>& means, Matrix& result) {
  std::vector<double> repeated;
  while (repeated.size() < 256) {
    repeated.insert(repeated.end(), means.begin(), means.end());
  }
  for (Index first = 0; first < x.size(); first += std::ssize(repeated)) {
    kernels::subtract_doubles(x.row<T>() + first, repeated.data(),
                              std::min(std::ssize(repeated), x.size() - first),
                              result.writable_row<T>() + first);
  }
}

template <class T>
void normalise(const Matrix& x, const std::vector<Index>& marked, Index span, bool variance,
               Matrix& result) {
  Standard standard{means_over<T>(x, marked), std::vector<double>(x.cols(), 1)};
  if (span == x.rows() && !variance) {
    subtract<T>(x, standard.means, result);
    return;
  }
  Sums window(standard.means);
  Sums whole(standard.means);
  for (const Index t : marked) {
    whole.add(x.row<T>(t), 1);
  }
  auto entering = marked.begin();
  auto leaving = marked.begin();
  for (Index t = 0, before = -1; t < x.rows(); ++t) {
    check_cancelled(t);
    const Index start = std::clamp<Index>(t - span / 2, 0, x.rows() - span);
    if (start != std::exchange(before, start)) {
      for (; entering != marked.end() && *entering < start + span; ++entering) {
        window.add(x.row<T>(*entering), 1);
      }
      for (; leaving != entering && *leaving < start; ++leaving) {
        window.add(x.row<T>(*leaving), -1);
      }
      const Sums& sums = window.count > 0 ? window : whole;
      standard.take_means(sums);
      if (variance) {
        standard.take_scales(sums, whole);
      }
    }
    standard.apply(x.row<T>(t), result.writable_row<T>(t));
  }
}

}  // namespace

Matrix subtract_mean(const Matrix& x, const std::optional<Matrix>& mask,
                     const MeanOptions& options) {
  require_positive(static_cast<double>(options.span.value_or(1)), "-span");
  options.variance ? require_finite(x, "the input", largest_squarable)
                   : require_finite(x, "the input");
  const std::vector<Index> marked = marked_or_all(x, mask);
  if (x.size() == 0) {
    return x;
  }
  Matrix result(x.rows(), x.cols(), x.type(), x.rate());
  const Index span = std::min(options.span.value_or(x.rows()), x.rows());
  with_type(x.type(), [&]<class T>() { normalise<T>(x, marked, span, options.variance, result); });
  if (!options.variance) {
    inherit_bound(result, x, 2);
  }
  return result;
}

}  // namespace mess::form
