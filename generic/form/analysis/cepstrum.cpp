#include "form/analysis/cepstrum.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/memo.h"
#include "kernels/arrays/product.h"
#include "mx/algebra/product.h"

namespace mess::form {
namespace {

using std::numbers::pi;

/// There are no more coefficients than points in the spectrum.
Index count_of(const CepstrumOptions& options, Index points) {
  const Index count = options.count.value_or(std::min<Index>(13, points));
  require_within(static_cast<double>(count), 1,
                 static_cast<double>(std::min(points, most_coefficients)), "-count");
  return count;
}

Matrix dct_basis(Index bands, Index count, bool orthonormal) {
  const auto make = [](Index rows, Index cols, bool scale_first) {
    const auto size = static_cast<double>(rows);
    return tabulate(rows, cols, [&](Index b, Index n) {
      return std::sqrt((n == 0 && scale_first ? 1 : 2) / size) *
             std::cos(pi * static_cast<double>(n * (2 * b + 1)) / (2 * size));
    });
  };
  return memoised(make, bands, count, orthonormal);
}

/// Each log spectrum times the basis.
Matrix transformed(Analyser& analyser, const Matrix& basis, const CepstrumOptions& options,
                   const Conventions& style) {
  const Finish finish(options, style, basis.cols());
  analyser.use_energy(finish.wants_energy());
  const Matrix weights = basis.as(Type::f32);
  return analyser.through(basis.cols(), [&](const float* spectra, Index count, float* out) {
    kernels::multiply(kernels::Product<float>{count, weights.rows(), weights.cols(), spectra,
                                              analyser.columns(), 1, weights.row<float>(), out});
    finish.apply(out, count, spectra, analyser.columns());
  });
}

}  // namespace

Matrix cepstrum(const Matrix& audio, const CepstrumOptions& options) {
  const Conventions style = conventions_of(options.style);
  Analyser analyser(audio, options, style);
  analyser.use_bins();
  const Matrix basis = inverse_dft(analyser.points(), count_of(options, analyser.points()));
  return transformed(analyser, basis, options, style);
}

Matrix mfcc(const Matrix& audio, const MfccOptions& options) {
  const Conventions style = conventions_of(options.style);
  Analyser analyser(audio, options, style);
  const Index bands = analyser.use_bands(options, style).count();
  return transformed(analyser, dct_basis(bands, count_of(options, bands), style.orthonormal),
                     options, style);
}

Matrix dct(const Matrix& energies, const CepstrumOptions& options) {
  require(energies.cols() > 0, Fault::empty, "there must be at least one band");
  const Conventions style = conventions_of(options.style);
  const Index count = count_of(options, energies.cols());
  const Finish finish(options, style, count);
  require(!finish.wants_energy(), Fault::value,
          "band energies do not hold the energy of the frame: give -energy 0");
  Matrix cepstra = mx::product(energies.as(Type::f32),
                               dct_basis(energies.cols(), count, style.orthonormal).as(Type::f32));
  finish.apply(cepstra.writable_row<float>(), cepstra.rows(), nullptr, 0);
  return cepstra;
}

Matrix inverse_dft(Index points, Index count) {
  const Index size = 2 * (points - 1);
  std::vector<double> cosines(size);
  for (Index k = 0; k < size; ++k) {
    cosines[k] = std::cos(2 * pi * static_cast<double>(k) / static_cast<double>(size)) /
                 static_cast<double>(size);
  }
  return tabulate(points, count, [&](Index k, Index n) {
    return (k == 0 || k == points - 1 ? 1 : 2) * cosines[k * n % size];
  });
}

Finish::Finish(const CepstrumOptions& options, const Conventions& style, Index columns)
    : weights_(columns, 1),
      energy_(options.energy.value_or(style.energy)),
      c0_last_(style.c0_last) {
  const double lifter = options.lifter.value_or(style.lifter);
  if (lifter != 0) {
    require_within(lifter, 1, 1e6, "-lifter, unless 0,");
    for (Index n = 0; n < columns; ++n) {
      weights_[n] =
          static_cast<float>(1 + lifter / 2 * std::sin(pi * static_cast<double>(n) / lifter));
    }
  }
}

void Finish::apply(float* rows, Index count, const float* spectra, Index width) const {
  const Index columns = std::ssize(weights_);
  for (Index t = 0; t < count; ++t) {
    float* row = rows + t * columns;
    const float c0 = energy_ ? spectra[(t + 1) * width - 1] : row[0];
    std::transform(row + 1, row + columns, weights_.begin() + 1, c0_last_ ? row : row + 1,
                   std::multiplies());
    row[c0_last_ ? columns - 1 : 0] = c0;
  }
}

}  // namespace mess::form
