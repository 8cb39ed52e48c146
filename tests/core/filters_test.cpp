#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <random>

#include "form/temporal/design.h"
#include "form/temporal/fir.h"
#include "form/temporal/iir.h"
#include "form/temporal/normalise.h"
#include "form/temporal/rank.h"
#include "form/temporal/response.h"
#include "kernels/signal/window_ranks.h"
#include "mx/arrays/shape.h"
#include "support.h"

namespace mess::test {
namespace {

using std::numbers::pi;

/// The gain at 100 frames a second.
double gain(const Matrix& response, double hertz) {
  std::complex<double> sum;
  for (Index n = 0; n < response.size(); ++n) {
    sum += response.at(0, n) * std::polar(1.0, -2 * pi * hertz / 100 * double(n));
  }
  return std::abs(sum);
}

struct Passband {
  double low;
  double peak;
  double high;
};

/// The peak, and the -3 dB points around it.
Passband passband(const Matrix& response) {
  constexpr double step = 0.005;
  double peak = 0;
  for (int i = 0; i < 10000; ++i) {
    peak = gain(response, i * step) > gain(response, peak) ? i * step : peak;
  }
  Passband band{peak, peak, peak};
  while (band.low > 0 && gain(response, band.low) > gain(response, peak) / std::sqrt(2)) {
    band.low -= step;
  }
  while (band.high < 50 && gain(response, band.high) > gain(response, peak) / std::sqrt(2)) {
    band.high += step;
  }
  return band;
}

Matrix impulse(Index length, Index at) {
  return tabulate(length, 1, [&](Index n, Index) { return n == at ? 1 : 0; });
}

}  // namespace

TEST_CASE("FIR filtering is centred convolution with the ends repeated") {
  const Index rows = GENERATE(0, 1, 30, 900);
  const Index cols = GENERATE(1, 19);
  const Index length = GENERATE(1, 4, 101, 701, 1600, 3500);
  const Index step = GENERATE(1, 4, 7);
  const Matrix x = noise(rows, cols, 3, Type::f32);
  const Matrix taps =
      mapped(noise(1, length, 4), [&](double tap) { return length > 701 ? tap / 4 : tap; });
  const Matrix exact = tabulate(divide_up(rows, step), cols, [&](Index t, Index c) {
    double sum = 0;
    for (Index k = 0; k < length; ++k) {
      sum +=
          taps.at(0, k) * x.at(std::clamp<Index>(t * step + (length - 1) / 2 - k, 0, rows - 1), c);
    }
    return sum;
  });
  on_every_target([&] {
    CHECK(distance(form::filter(x, taps, {step}), exact) < 2e-4);
    CHECK(distance(form::filter(x.as(Type::f64), taps, {step}), exact) < 1e-11);
  });
}

TEST_CASE("a filtered row has the same bits in any block, step or company of columns") {
  const Matrix x = noise(2000, 19, 5, Type::f32);
  const Matrix taps = noise(101, 1, 6);
  on_every_target([&] {
    const Matrix y = form::filter(x, taps, {});
    const Matrix later = form::filter(mx::rows(x, 7, 1993), taps, {});
    CHECK(distance(mx::rows(later, 50, 1943), mx::rows(y, 57, 1943)) == 0);
    CHECK(distance(form::filter(mx::columns(x, 3, 1), taps, {}), mx::columns(y, 3, 1)) == 0);
    const Matrix fourth = tabulate(500, 19, [&](Index t, Index c) { return y.at(4 * t, c); });
    CHECK(distance(form::filter(x, taps, {4}), fourth) == 0);
  });
}

TEST_CASE("a moving quantile is that of the sorted window") {
  const Index rows = GENERATE(1, 30, 900);
  const Index cols = GENERATE(1, 19);
  const Index span = GENERATE(1, 3, 35);
  const double fraction = GENERATE(0.0, 0.25, 0.5, 1.0);
  const Matrix x = mapped(noise(rows, cols, 7), [](double value) { return std::round(8 * value); });
  const Matrix exact = tabulate(rows, cols, [&](Index t, Index c) {
    std::vector<double> window(span);
    for (Index k = 0; k < span; ++k) {
      window[k] = x.at(std::clamp<Index>(t + k - span / 2, 0, rows - 1), c);
    }
    std::sort(window.begin(), window.end());
    const double rank = fraction * double(span - 1);  // whole or a half
    return (window[Index(std::floor(rank))] + window[Index(std::ceil(rank))]) / 2;
  });
  on_every_target([&] {
    CHECK(distance(form::moving_quantile(x, fraction, {span}), exact) == 0);
    CHECK(distance(form::moving_quantile(x.as(Type::f32), fraction, {span}), exact) == 0);
  });
}

TEST_CASE("a recursive filter undoes its inverse") {
  const Matrix x = noise(100, 19, 8);
  const Matrix b = matrix({{2, 1, 0.3}});
  const Matrix a = matrix({{1, -0.9}});
  const form::Start start = GENERATE(form::Start::steady, form::Start::zero);
  on_every_target([&] {
    const Matrix y = form::iir(x, b, a, {start});
    CHECK(distance(y, x) > 1);
    CHECK(distance(form::iir(y, a, b, {start}), x) < 1e-12);
  });
}

TEST_CASE("a stated attenuation is met, in the stop bands and as pass-band ripple") {
  std::mt19937 random(9);
  const auto between = [&](double low, double high) {
    return low + (high - low) * double(random()) / double(std::mt19937::max());
  };
  for (int trial = 0; trial < 90; ++trial) {
    const auto pass = static_cast<form::Pass>(trial % 3);
    const double width = between(1, 8);
    const double first = between(width / 2, 50 - 1.5 * width);
    const double second = between(first + width, 50 - width / 2);
    const double low = pass == form::Pass::low ? -50 : first;
    const double high = pass == form::Pass::high ? 100 : second;
    form::DesignOptions options;
    options.cutoff = {first, second};
    std::erase_if(options.cutoff, [&](double hertz) { return hertz != low && hertz != high; });
    options.attenuation = between(10, 150);
    options.transition = width;
    const Matrix taps = form::design(pass, options);
    form::ResponseOptions grid;
    grid.points = 25 * taps.rows() + 1000;
    const Matrix gains = form::response(taps, {}, grid);
    double worst = 0;
    for (Index i = 0; i < gains.rows(); ++i) {
      const double inside = std::min(gains.at(i, 0) - low, high - gains.at(i, 0));
      if (std::abs(inside) >= width / 2) {
        worst = std::max(worst, std::abs(gains.at(i, 1) - (inside > 0 ? 1 : 0)));
      }
    }
    CHECK(-20 * std::log10(worst) >= options.attenuation.value_or(0));
  }
}

TEST_CASE("the band from 0.025 to 8 Hz has 50 dB a quarter beyond each cut-off") {
  form::DesignOptions options;
  options.cutoff = {0.025, 8};
  const Matrix taps = form::design(form::Pass::band, options);
  CHECK(gain(taps, 0) < 1e-12);
  CHECK(std::abs(gain(taps, 0.025) - 0.5) < 0.003);
  CHECK(std::abs(gain(taps, 8) - 0.5) < 0.003);
  for (int i = 0; i < 50; ++i) {
    CHECK(gain(taps, 0.01875 * (1 - i / 50.0)) < std::pow(10, -2.5));
    CHECK(gain(taps, 10 + i / 20.0) < std::pow(10, -2.5));
  }
}

TEST_CASE("ranks are counted alike for every window, type and instruction set") {
  const Matrix wide = mapped(noise(50, 1, 3), [](double x) { return std::round(3 * x); });
  const Matrix narrow = wide.as(Type::f32);
  const std::vector<Index> starts{0, 7, 10};
  on_every_target([&] {
    for (Index span = 1; span <= 40; ++span) {
      std::vector<std::int32_t> expected(starts.size());
      for (Index t = 0; t < std::ssize(starts); ++t) {
        for (Index i = starts[t]; i < starts[t] + span; ++i) {
          expected[t] += static_cast<int>(std::clamp(wide.at(t, 0) - wide.at(i, 0), -1.0, 1.0));
        }
      }
      std::vector<std::int32_t> counted(starts.size());
      kernels::balances(wide.row<double>(), wide.row<double>(), starts, span, counted.data());
      CHECK(counted == expected);
      kernels::balances(narrow.row<float>(), narrow.row<float>(), starts, span, counted.data());
      CHECK(counted == expected);
    }
  });
}

TEST_CASE("the polynomial filters peak where the thesis says") {
  for (const auto& [span, peak] : {std::pair{3, 25.0}, {5, 13.8}, {9, 7.5}, {17, 3.9}, {33, 2.0}}) {
    CHECK(std::abs(passband(form::polynomial({span, 1})).peak - peak) < 0.055);
  }
  for (const auto& [span, peak] : {std::pair{5, 23.0}, {9, 12.1}, {17, 6.3}, {33, 3.2}}) {
    CHECK(std::abs(passband(form::polynomial({span, 2})).peak - peak) < 0.055);
  }
}

TEST_CASE("the delta passes 6.9 to 21 Hz, and gives the slope of a ramp") {
  const Passband band = passband(form::delta(impulse(11, 5), {}));
  CHECK(std::abs(band.low - 6.9) < 0.055);
  CHECK(std::abs(band.high - 21.0) < 0.055);
  const Matrix ramp = tabulate(9, 1, [](Index t, Index) { return 3 * t; });
  CHECK(distance(mx::rows(form::delta(ramp, {}), 2, 5), Matrix::filled(5, 1, 3)) < 1e-12);
}

TEST_CASE("RASTA passes 0.88 to 13.5 Hz, and starts at rest") {
  const Passband band = passband(form::rasta(impulse(300, 1), {}));
  CHECK(std::abs(band.low - 0.88) < 0.01);
  CHECK(std::abs(band.high - 13.5) < 0.055);
  CHECK(distance(form::rasta(Matrix::filled(20, 2, 7), {}), Matrix::filled(20, 2, 0)) < 1e-14);
}

TEST_CASE("mean subtraction cuts off at 0.026, 0.076 and 0.25 Hz over 30, 10 and 3 s") {
  for (const auto& [frames, cutoff] : {std::pair{3000, 0.026}, {1000, 0.076}, {300, 0.25}}) {
    const Matrix response = form::subtract_mean(impulse(frames, frames / 2));
    const double last_digit = cutoff < 0.1 ? 0.001 : 0.01;
    CHECK(gain(response, cutoff - last_digit) < std::sqrt(0.5));
    CHECK(gain(response, cutoff + last_digit) > std::sqrt(0.5));
  }
}

TEST_CASE("the low-pass has unit gain at 0 Hz and half at its cut-off") {
  const Matrix taps = form::design(form::Pass::low, {});
  CHECK(taps.size() == 101);
  CHECK(std::abs(gain(taps, 0) - 1) < 1e-12);
  CHECK(std::abs(gain(taps, 10) - 0.5) < 0.002);
  CHECK(gain(taps, 12.5) < 0.003);
}

}  // namespace mess::test
