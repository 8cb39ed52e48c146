#include "form/temporal/response.h"

#include <array>
#include <cmath>
#include <numbers>

#include "form/temporal/coefficients.h"
#include "form/temporal/design.h"
#include "threads/parallel.h"

namespace mess::form {
namespace {

using Complex = std::complex<double>;
constexpr double turn = 2 * std::numbers::pi;

std::vector<double> frequencies(const ResponseOptions& options, double rate) {
  if (options.at) {
    for (const double hertz : *options.at) {
      require_within(hertz, 0, rate / 2, "each frequency of -at");
    }
    return *options.at;
  }
  require_within(static_cast<double>(options.points), 2, 1e7, "-points");
  std::vector<double> hertz(options.points);
  for (Index i = 0; i < options.points; ++i) {
    hertz[i] = rate / 2 * static_cast<double>(i) / static_cast<double>(options.points - 1);
  }
  return hertz;
}

/// The part of above / below. A pole gives an infinite gain.
double part_of(Complex above, Complex below, ResponsePart part) {
  if (part == ResponsePart::phase) {
    return std::arg(above * std::conj(below));
  }
  const double gain = std::abs(above) / std::abs(below);
  return part == ResponsePart::db ? 20 * std::log10(gain) : gain;
}

}  // namespace

std::vector<Complex> transfer(std::span<const double> h, std::span<const double> cycles) {
  // Horner's rule, at enough frequencies at once to hide the wait for each step.
  constexpr Index group = 16;
  std::vector<Complex> result(cycles.size());
  parallel_blocks(std::ssize(cycles), group, [&](Index first, Index count) {
    std::array<double, group> cosine{};
    std::array<double, group> sine{};
    std::array<double, group> real{};
    std::array<double, group> imaginary{};
    for (Index i = 0; i < count; ++i) {
      cosine[i] = std::cos(turn * cycles[first + i]);
      sine[i] = std::sin(turn * cycles[first + i]);
    }
    for (Index k = std::ssize(h) - 1; k >= 0; --k) {
      for (Index i = 0; i < count; ++i) {
        const double next = real[i] * cosine[i] + imaginary[i] * sine[i] + h[k];
        imaginary[i] = imaginary[i] * cosine[i] - real[i] * sine[i];
        real[i] = next;
      }
    }
    for (Index i = 0; i < count; ++i) {
      result[first + i] = {real[i], imaginary[i]};
    }
  });
  return result;
}

Matrix response(const Matrix& taps, const std::optional<Matrix>& feedback,
                const ResponseOptions& options) {
  const Coefficients b(taps, "the taps");
  const Coefficients a(feedback.value_or(Matrix::filled(1, 1, 1)), "the feedback coefficients");
  const Index filters = std::max(b.filters(), a.filters());
  b.require_bands(filters);
  a.require_bands(filters);
  const double rate = options.rate.value_or(taps.rate() > 0 ? taps.rate() : DesignOptions{}.rate);
  require_within(rate, 1e-9, 1e9, "-rate");

  const std::vector<double> hertz = frequencies(options, rate);
  require(static_cast<double>(hertz.size()) * static_cast<double>(filters) *
                  static_cast<double>(b.length() + a.length()) <=
              1e11,
          Fault::limit, hertz.size(), " frequencies are too many for filters this long");
  std::vector<double> cycles = hertz;
  for (double& frequency : cycles) {
    frequency /= rate;
  }
  const Index centre = feedback ? 0 : (b.length() - 1) / 2;
  Matrix result(std::ssize(hertz), 1 + filters, Type::f64);
  for (Index band = 0; band < filters; ++band) {
    const std::vector<Complex> above = transfer(b.of_band(band), cycles);
    const std::vector<Complex> below = transfer(a.of_band(band), cycles);
    for (Index i = 0; i < result.rows(); ++i) {
      const Complex advance = std::polar(1.0, turn * cycles[i] * static_cast<double>(centre));
      auto* row = result.writable_row<double>(i);
      row[0] = hertz[i];
      row[1 + band] = part_of(above[i] * advance, below[i], options.part);
    }
  }
  return result;
}

}  // namespace mess::form
