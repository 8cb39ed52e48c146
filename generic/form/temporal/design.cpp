#include "form/temporal/design.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>
#include <utility>

#include "base/cancel.h"
#include "dsp/framing.h"
#include "form/temporal/response.h"
#include "form/temporal/rows.h"
#include "mx/fourier/fft.h"

namespace mess::form {
namespace {

using std::numbers::pi;
using Taps = std::vector<double>;

constexpr Index most_taps = 10'000'001;
constexpr double most_checked_taps = 1e6;

Taps divided(Taps taps, double divisor) {
  for (double& tap : taps) {
    tap /= divisor;
  }
  return taps;
}

/// An end of the pass band, in Hz. At 0 or half the rate it cuts nothing off, and has no width.
struct Edge {
  double cutoff;
  double width;
};

struct Band {
  Edge low;
  Edge high;
  double rate;
};

/// A sinc under a window of odd length, with unit gain at 0 Hz.
Taps lowpass(double cutoff, double rate, Taps window) {
  const Index middle = std::ssize(window) / 2;
  for (Index n = 0; n < std::ssize(window); ++n) {
    check_cancelled(n);
    const double phase = 2 * pi * cutoff / rate * static_cast<double>(n - middle);
    window[n] *= phase == 0 ? 1 : std::sin(phase) / phase;
  }
  const double gain = std::accumulate(window.begin(), window.end(), 0.0);
  return divided(std::move(window), gain);
}

/// The low-pass at the upper edge less that at the lower, each under its own window.
Taps bandpass(const Band& band, const std::function<Taps(const Edge&)>& window) {
  const Taps upper = lowpass(band.high.cutoff, band.rate, window(band.high));
  const Taps lower =
      band.low.cutoff > 0 ? lowpass(band.low.cutoff, band.rate, window(band.low)) : Taps{0};
  Taps taps(std::max(upper.size(), lower.size()));
  std::copy(upper.begin(), upper.end(), taps.begin() + (std::ssize(taps) - std::ssize(upper)) / 2);
  const auto under = taps.begin() + (std::ssize(taps) - std::ssize(lower)) / 2;
  std::transform(under, under + std::ssize(lower), lower.begin(), under, std::minus());
  return taps;
}

Taps hamming_window(Index length) {
  Taps window(length);
  for (Index n = 0; n < length; ++n) {
    check_cancelled(n);
    window[n] = dsp::hamming(n, length);
  }
  return window;
}

/// Kaiser's estimates of the shape and length that give 21 dB or more over `width` cycles a row.
Taps kaiser_window(double decibels, double width) {
  const double excess = decibels - 21;
  const double beta =
      decibels > 50 ? 0.1102 * (decibels - 8.7) : 0.5842 * std::pow(excess, 0.4) + 0.07886 * excess;
  const double half = std::ceil((decibels - 7.95) / (2.285 * 2 * pi * width) / 2);
  require(2 * half <= most_checked_taps, Fault::limit, "the filter would need over ",
          most_checked_taps, " taps: raise -cutoff or -transition, or lower -attenuation");
  const auto middle = static_cast<Index>(half);
  Taps window(2 * middle + 1);
  for (Index n = 0; n <= middle; ++n) {
    check_cancelled(n);
    const double u = static_cast<double>(n) / half;
    window[middle - n] = window[middle + n] = std::cyl_bessel_i(0.0, beta * std::sqrt(1 - u * u));
  }
  return window;
}

/// The greatest distance of the gain from 1 or 0 outside the transitions, in dB below 1. It is
/// taken at their ends, and on a grid of 16 points or more to each 1 / length.
double measured_attenuation(const Taps& taps, const Band& band) {
  const double stop_below = (band.low.cutoff - band.low.width / 2) / band.rate;
  const double pass_from = (band.low.cutoff + band.low.width / 2) / band.rate;
  const double pass_to = (band.high.cutoff - band.high.width / 2) / band.rate;
  const double stop_above = (band.high.cutoff + band.high.width / 2) / band.rate;
  double worst = 0;
  const auto note = [&](double cycles, mx::Complex value) {
    const bool passes = cycles >= pass_from && cycles <= pass_to;
    if (passes || cycles <= stop_below || cycles >= stop_above) {
      worst = std::max(worst, std::abs(std::sqrt(std::norm(value)) - (passes ? 1 : 0)));
    }
  };
  const std::array ends{stop_below, pass_from, pass_to, stop_above};
  const std::vector<mx::Complex> at_ends = transfer(taps, ends);
  for (std::size_t i = 0; i < ends.size(); ++i) {
    note(ends[i], at_ends[i]);
  }
  const mx::RealFft fft(mx::fast_length(std::max<Index>(16 * std::ssize(taps), 1024)));
  auto samples = Buffer<double>::zeros(fft.length());
  std::copy(taps.begin(), taps.end(), samples.data());
  Buffer<mx::Complex> spectrum(fft.bins());
  fft.forward(samples, spectrum);
  for (Index k = 0; k < fft.bins(); ++k) {
    note(static_cast<double>(k) / static_cast<double>(fft.length()), spectrum[k]);
  }
  return -20 * std::log10(worst);
}

/// Kaiser's estimates can fall several dB short, so the aim rises until the taps measure up.
Taps meeting(double attenuation, const Band& band) {
  constexpr double between_points = 1;  // dB by which a narrow lobe's peak may top the grid's
  for (double aim = std::max(attenuation + 2 * between_points, 21.0);;) {
    Taps taps = bandpass(band, [&](const Edge& edge) {
      return edge.width > 0 ? kaiser_window(aim, edge.width / band.rate) : Taps{1};
    });
    const double shortfall = attenuation + between_points - measured_attenuation(taps, band);
    if (shortfall <= 0) {
      return taps;
    }
    aim += shortfall + 0.5;
    require(aim < 250, Fault::value, "an -attenuation of ", attenuation, " dB cannot be met");
  }
}

Band band_of(Pass pass, const DesignOptions& options) {
  require_within(options.rate, 1e-9, 1e9, "-rate");
  const std::vector<double>& cutoff = options.cutoff;
  const double top = options.rate / 2;
  require(cutoff.size() == (pass == Pass::band ? 2 : 1), Fault::value, "-cutoff must be ",
          pass == Pass::band ? "a list of two frequencies for a band-pass" : "one frequency");
  for (const double hertz : cutoff) {
    require_within(hertz, 0, top, "-cutoff");
  }
  const double low = pass == Pass::low ? 0 : cutoff.front();
  const double high = pass == Pass::high ? top : cutoff.back();
  require(low < high, Fault::value, "-cutoff leaves no pass band: from ", low, " to ", high, " Hz");

  // A width in proportion to the cut-off gives filters of one shape on a logarithmic grid (5.1.1).
  const auto edge = [&](double hertz) {
    const double room = std::min({hertz, top - hertz, high - low});
    if (room == 0) {
      return Edge{hertz, 0};
    }
    const double widest = std::min(2 * room, low > 0 && high < top ? high - low : top);
    const double width = options.transition.value_or(std::min(hertz / 2, room));
    require(width > 0 && width <= widest, Fault::value, "-transition must be above 0 and at most ",
            widest, " Hz for a cut-off at ", hertz, " Hz, not ", width);
    return Edge{hertz, width};
  };
  return {edge(low), edge(high), options.rate};
}

}  // namespace

Matrix design(Pass pass, const DesignOptions& options) {
  const bool is_stated = options.attenuation || options.transition;
  require(!(options.taps && is_stated), Fault::args,
          "-taps cannot go with -attenuation or -transition, which choose the length");
  const Band band = band_of(pass, options);
  Taps taps;
  if (options.taps || (pass == Pass::low && !is_stated)) {
    // The thesis's 101 taps, or as many more as put half the transition below the cut-off.
    const double needed =
        std::min(1.65 * options.rate / options.cutoff[0], static_cast<double>(most_taps));
    const Index length =
        options.taps.value_or(std::max<Index>(101, static_cast<Index>(needed) | 1));
    require_odd(length, 1, most_taps, "-taps");
    taps = bandpass(band, [&](const Edge& /*edge*/) { return hamming_window(length); });
  } else {
    const double attenuation = options.attenuation.value_or(50);
    require_within(attenuation, 10, 150, "-attenuation");
    taps = meeting(attenuation, band);
  }
  return Matrix::column(taps).with_rate(options.rate);
}

Matrix polynomial(const PolynomialOptions& options) {
  require_within(static_cast<double>(options.order), 0, 10, "-order");
  require_odd(options.span, (options.order + 1) | 1, most_taps, "-span");
  const Index middle = options.span / 2;
  const auto squared_span = static_cast<double>(options.span * options.span);
  Taps taps(options.span, 1);
  for (Index k = 0; k < options.span; ++k) {
    check_cancelled(k);
    // p(i + 1) = n p(i) - i^2 (L^2 - i^2) / (4 (4 i^2 - 1)) p(i - 1), which continues Eq. 5.5.
    const auto n = static_cast<double>(middle - k);
    double lower = 0;
    for (Index i = 0; i < options.order; ++i) {
      const auto i2 = static_cast<double>(i * i);
      lower =
          std::exchange(taps[k], n * taps[k] - i2 * (squared_span - i2) / (16 * i2 - 4) * lower);
    }
  }
  return Matrix::column(
      divided(taps, std::inner_product(taps.begin(), taps.end(), taps.begin(), 0.0)));
}

}  // namespace mess::form
