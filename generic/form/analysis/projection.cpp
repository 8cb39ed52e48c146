#include "form/analysis/projection.h"

#include <cmath>
#include <numbers>

#include "mx/algebra/product.h"

namespace mess::form {
namespace {

/// The last bin at or below a frequency. The margin keeps one that lies just on it.
Index last_bin(double hertz, Index bins, double rate) {
  return static_cast<Index>(hertz / rate * 2 * static_cast<double>(bins - 1) + 1e-6);
}

}  // namespace

Matrix projection_basis(Index bins, const ProjectionOptions& options) {
  require_within(static_cast<double>(bins), 3, 65537, "the number of bins");
  require_within(options.gamma, 1e-3, 1e12, "-gamma");
  require_within(options.rate, 1, 1e9, "-rate");
  require_within(options.high, options.rate / static_cast<double>(bins - 1), options.rate / 2,
                 "-high");
  // A piece of one bin is zero, so beyond this there would be nothing left.
  const Index most = last_bin(options.high, bins, options.rate) / 2;
  require_within(static_cast<double>(options.count), 1, static_cast<double>(most), "-count");
  Matrix basis = Matrix::filled(bins, options.count, 0);
  const double span = std::log1p(options.high / options.gamma);
  for (Index m = 1; m <= options.count; ++m) {
    Index below = 0;
    for (Index l = 0; l < m; ++l) {
      const double position =
          options.gamma * std::expm1(span * static_cast<double>(l + 1) / static_cast<double>(m));
      const Index size = last_bin(position, bins, options.rate) - below;
      for (Index i = 1; i <= size; ++i) {
        basis.writable_row<double>(below + i)[m - 1] =
            (l % 2 == 0 ? 1 : -1) *
            std::cos(std::numbers::pi * (static_cast<double>(i) - 0.5) / static_cast<double>(size));
      }
      below += size;
    }
  }
  return basis;
}

Matrix project(const Matrix& spectrum, const ProjectionOptions& options) {
  require_finite(spectrum, "the spectrum", largest_squarable);
  const Matrix basis = projection_basis(spectrum.cols(), options);
  const double scale = std::numbers::log10e /
                       static_cast<double>(last_bin(options.high, spectrum.cols(), options.rate));
  const Matrix scaled = tabulate(basis.rows(), basis.cols(),
                                 [&](Index k, Index m) { return scale * basis.at(k, m); });
  return mx::product(spectrum, scaled.as(spectrum.type()));
}

}  // namespace mess::form
