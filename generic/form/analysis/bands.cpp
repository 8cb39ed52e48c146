#include "form/analysis/bands.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mess::form {
namespace {

constexpr double most_bands = 1000;

double unwarped(Warp warp, double place) {
  if (warp == Warp::linear) {
    return place;
  }
  return warp == Warp::mel ? 700 * (std::pow(10, place / 2595) - 1) : 600 * std::sinh(place / 6);
}

/// The weight at a distance above a band's centre. The trapezoid is Hermansky's critical band: flat
/// over one unit, then falling by 10 dB a unit below and by 25 dB above.
double weight_at(BandShape shape, double distance) {
  if (shape == BandShape::triangle) {
    return 1 - std::abs(distance);
  }
  return std::exp(std::numbers::ln10 * std::min({0.0, distance + 0.5, -2.5 * (distance - 0.5)}));
}

/// The distances between which weights count. A trapezoid ends 130 dB down, in the FFT's rounding.
std::pair<double, double> reach_of(BandShape shape) {
  return shape == BandShape::triangle ? std::pair(-1.0, 1.0) : std::pair(-13.5, 5.7);
}

}  // namespace

double warped(Warp warp, double hertz) {
  if (warp == Warp::linear) {
    return hertz;
  }
  return warp == Warp::mel ? 2595 * std::log10(1 + hertz / 700) : 6 * std::asinh(hertz / 600);
}

Bands::Bands(const BandOptions& options, const Conventions& style, double rate)
    : rate_(rate),
      warp_(options.warp.value_or(style.warp)),
      shape_(options.shape.value_or(style.shape)),
      trims_bins_(style.trims_bins),
      low_(options.low.value_or(style.low)),
      high_(options.high.value_or(std::min(style.high, rate / 2))) {
  require_positive(rate, "-rate");
  require_within(high_, 0, rate / 2, "-high");
  require_within(low_, 0, high_, "-low");
  require(!options.bands || !options.divisions, Fault::args, "give -bands or -divisions, not both");
  const double bottom = warped(warp_, low_);
  const double top = warped(warp_, high_);
  double count = 0;
  if (options.bands || (style.bands && !options.divisions)) {
    count = static_cast<double>(options.bands ? *options.bands : *style.bands);
    require_within(count, 1, most_bands, "-bands");
    spacing_ = (top - bottom) / (count + 1);
    require(spacing_ > 0, Fault::value, "-low must be below -high, but both are ", low_, " Hz");
    first_ = bottom / spacing_ + 1;
  } else {
    const auto divisions = static_cast<double>(options.divisions.value_or(style.divisions));
    require_within(divisions, 2, most_bands, "-divisions");
    spacing_ = warped(warp_, 4000) / divisions;
    first_ = std::max(1.0, std::ceil(bottom / spacing_ - 1e-9));
    const double last = std::min(top, warped(warp_, rate / 2) - spacing_) / spacing_;
    count = std::floor(last + 1e-9) - first_ + 1;
    require(count >= 1, Fault::value, "no band is centred between ", low_, " and ", high_, " Hz");
    require_within(count, 1, 10 * most_bands, "the number of bands");
    trims_bins_ = false;  // the limits are on centres here, and the outer bands reach past them
  }
  count_ = static_cast<Index>(count);
}

std::vector<double> Bands::centres() const {
  std::vector<double> hertz(count_);
  for (Index b = 0; b < count_; ++b) {
    hertz[b] = unwarped(warp_, (first_ + static_cast<double>(b)) * spacing_);
  }
  return hertz;
}

std::vector<kernels::Band> Bands::weights(Index fft_size) const {
  const double bin_width = rate_ / static_cast<double>(fft_size);
  const Index first_bin = trims_bins_ ? std::llround(low_ / bin_width) + 1 : 0;
  const Index last_bin = trims_bins_ ? std::llround(high_ / bin_width) - 1 : fft_size / 2;
  std::vector<double> places;  // of the bins, in spacings from the first centre
  for (Index bin = first_bin; bin <= last_bin; ++bin) {
    places.push_back(warped(warp_, bin_width * static_cast<double>(bin)) / spacing_ - first_);
  }
  // A critical band is one Bark wide however many there are; any other is as wide as the spacing.
  const double unit = shape_ == BandShape::trapezoid && warp_ == Warp::bark ? 1 / spacing_ : 1;
  const auto [below, above] = reach_of(shape_);
  std::vector<kernels::Band> bands(count_);
  for (Index b = 0; b < count_; ++b) {
    const auto centre = static_cast<double>(b);
    const auto from = std::upper_bound(places.begin(), places.end(), centre + below * unit);
    const auto to = std::lower_bound(from, places.end(), centre + above * unit);
    require(
        from != to, Fault::value,
        "a band is narrower than the FFT's bins: lengthen -window, or lower -divisions or -bands");
    bands[b] = {first_bin + (from - places.begin()), std::vector<float>(to - from)};
    std::transform(from, to, bands[b].weights.begin(), [&](double place) {
      return static_cast<float>(weight_at(shape_, (place - centre) / unit));
    });
  }
  return bands;
}

std::vector<double> band_centres(double rate, const CentreOptions& options) {
  return Bands(options, conventions_of(options.style), rate).centres();
}

}  // namespace mess::form
