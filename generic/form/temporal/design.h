// FIR filter design. Taps are a column of doubles, for true convolution.
#pragma once

#include <optional>

#include "data/matrix.h"

namespace mess::form {

enum class Pass { low, high, band };
inline std::vector<std::string> names_of(Pass /*pass*/) {
  return {"lowpass", "highpass", "bandpass"};
}

struct DesignOptions {
  std::vector<double> cutoff{10};     ///< Hz, where the gain is -6 dB; two for a band-pass
  std::optional<Index> taps;          ///< the length of a Hamming window
  std::optional<double> attenuation;  ///< dB, which a Kaiser window is made to meet
  std::optional<double> transition;   ///< Hz from pass band to stop band, centred on each cut-off
  double rate = 100;
};

/// Windowed sincs, with a gain at 0 Hz of exactly 1 or 0. The defaults are the thesis's: 101 taps
/// for a low-pass (5.4.1), and 50 dB for the others (5.1.1). Outside the transitions, a Kaiser
/// design's gain is within 10^(-attenuation / 20) of 1 or 0.
Matrix design(Pass pass, const DesignOptions& options);

struct PolynomialOptions {
  Index span = 5;
  Index order = 1;
};

/// The orthogonal polynomial filter f(order, span) of Eq. 5.5-5.6, turned so that the first-order
/// one gives the slope of a ramp.
Matrix polynomial(const PolynomialOptions& options);

}  // namespace mess::form
