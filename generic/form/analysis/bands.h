// Frequency bands, evenly spaced on a warped axis (thesis 4.1 and D.1.2).
//
// With `divisions`, band k is centred at k warp(4000) / divisions, and those centred from `low` to
// `high` are kept, so the same options give the same bands at any sample rate. With `bands`, that
// many centres divide the range from `low` to `high` into equal steps.
#pragma once

#include "form/analysis/style.h"
#include "kernels/signal/spectrum.h"

namespace mess::form {

struct BandOptions {
  std::optional<Warp> warp;
  std::optional<BandShape> shape;
  std::optional<Index> bands;
  std::optional<Index> divisions;
  std::optional<double> low;
  std::optional<double> high;
  std::optional<bool> power;  ///< sum |X|^2, or else |X|
};

/// Hz as mel, 2595 log10(1 + f / 700); as Bark, 6 asinh(f / 600); or unchanged.
double warped(Warp warp, double hertz);

class Bands {
 public:
  Bands(const BandOptions& options, const Conventions& style, double rate);

  Index count() const { return count_; }
  /// In Hz.
  std::vector<double> centres() const;
  /// Each band's weights on the bins of an FFT.
  std::vector<kernels::Band> weights(Index fft_size) const;

  bool operator==(const Bands&) const = default;

 private:
  double rate_;
  Warp warp_;
  BandShape shape_;
  bool trims_bins_;
  double low_;
  double high_;
  double spacing_ = 0;  ///< between centres, on the warped axis
  double first_ = 0;    ///< the first centre, in spacings
  Index count_ = 0;
};

struct CentreOptions : BandOptions {
  Style style = Style::thesis;
};

std::vector<double> band_centres(double rate, const CentreOptions& options);

}  // namespace mess::form
