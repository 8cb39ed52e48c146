// Triangular factors and systems, in double. Each is halved until the parts are small, so that
// nearly all the work is products, which run on all cores and can be cancelled (Toledo, "Locality
// of reference in LU decomposition with partial pivoting", 1997). Eigen does the small parts.
#pragma once

#include <optional>
#include <vector>

#include "base/matrix.h"

namespace mess::mx {

/// P a = L U, with partial pivoting, of a square matrix that is finite.
class Lu {
 public:
  explicit Lu(const Matrix& a);

  /// The determinant is the product of these: U's diagonal, with the sign of P on the first.
  std::vector<double> pivots() const;
  /// An estimate from below of the condition number in the 1-norm, which is close when that is
  /// large. It is infinite or NaN for a singular matrix.
  double condition() const;
  /// The x with a x = b.
  Matrix solve(const Matrix& b) const;

 private:
  void factor(Index first, Index count);
  void factor_panel(Index first, Index count);

  Matrix both_;               ///< U, and below it L without its ones
  std::vector<Index> order_;  ///< the row of a that each row comes from
  double sign_ = 1;
  double norm_ = 0;
};

/// The lower triangular L with a = L L', from the lower triangle; nothing if there is none.
std::optional<Matrix> cholesky_factor(const Matrix& a);

/// The x with r x = b, for an upper triangular r of doubles.
Matrix back_substituted(const Matrix& r, const Matrix& b);

}  // namespace mess::mx
