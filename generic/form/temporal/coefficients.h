// A filter's coefficients as scripts give them: a row or a column is one filter for all bands, and
// any other matrix has a column for each band.
#pragma once

#include <span>

#include "data/matrix.h"

namespace mess::form {

class Coefficients {
 public:
  /// Fails unless there are some, and all are usable. `what` names them in messages.
  Coefficients(const Matrix& given, const char* what);

  Index length() const { return rows_.cols(); }
  Index filters() const { return rows_.rows(); }
  std::span<const double> of_band(Index band) const {
    return {rows_.row<double>(filters() == 1 ? 0 : band), static_cast<std::size_t>(length())};
  }

  /// Fails unless there is one filter, or one for each band.
  void require_bands(Index bands) const;
  /// Fails unless they also suit the rate of x.
  void require_fit(const Matrix& x) const;

 private:
  Matrix rows_;  // a filter in each
  double rate_;
  const char* what_;
};

}  // namespace mess::form
