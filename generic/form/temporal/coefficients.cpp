#include "form/temporal/coefficients.h"

#include <cmath>

#include "mx/arrays/shape.h"

namespace mess::form {

Coefficients::Coefficients(const Matrix& given, const char* what)
    : rows_((given.rows() == 1 ? given : mx::transpose(given)).as(Type::f64)),
      rate_(given.rate()),
      what_(what) {
  require(given.size() > 0, Fault::empty, what, " must not be empty");
  require_finite(given, what, largest_squarable);
}

void Coefficients::require_bands(Index bands) const {
  require(filters() == 1 || filters() == bands, Fault::shape, what_,
          " must be one row or one column, or have a column for each of ", bands, " bands, not be ",
          length(), " x ", filters());
}

void Coefficients::require_fit(const Matrix& x) const {
  require_bands(x.cols());
  // Whole-sample frame shifts put the rate a little off, as 99.8 Hz for audio at 22,050 Hz.
  require(x.rate() == 0 || rate_ == 0 || std::abs(x.rate() / rate_ - 1) < 0.01, Fault::rate, what_,
          " were designed for ", rate_, " Hz, but the input is at ", x.rate(), " Hz");
}

}  // namespace mess::form
