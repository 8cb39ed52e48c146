// Sums, moments and extremes. They accumulate in double, give the type of their operand, and pass
// on NaN. All but the sums fail if there is nothing to reduce.
#pragma once

#include <optional>

#include "mx/arrays/axis.h"

namespace mess::mx {

Matrix sum(const Matrix& x, const AxisOptions& options);
Matrix cumulative_sum(const Matrix& x, const AxisOptions& options);
Matrix mean(const Matrix& x, const AxisOptions& options);

struct VarianceOptions : AxisOptions {
  Index ddof = 0;  ///< the sum of n squares is divided by n - ddof
};
Matrix variance(const Matrix& x, const VarianceOptions& options);
Matrix deviation(const Matrix& x, const VarianceOptions& options);

Matrix minimum(const Matrix& x, const AxisOptions& options);
Matrix maximum(const Matrix& x, const AxisOptions& options);
/// The position, in double, of the first extreme or NaN.
Matrix argmin(const Matrix& x, const AxisOptions& options);
Matrix argmax(const Matrix& x, const AxisOptions& options);

struct CovarianceOptions {
  std::optional<Matrix> with;
  Index ddof = 0;
};
/// Of each column of x with each column of `with`, or of x.
Matrix covariance(const Matrix& x, const CovarianceOptions& options);
Matrix correlation(const Matrix& x, const CovarianceOptions& options);

}  // namespace mess::mx
