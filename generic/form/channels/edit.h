// Cutting audio, and adding noise to it. Results are float columns at the audio's rate.
#pragma once

#include <optional>

#include "data/matrix.h"

namespace mess::form {

/// The sum of the squares of a float column.
double energy_of(const Matrix& samples);

struct CutOptions {
  double from = 0;           ///< seconds
  std::optional<double> to;  ///< seconds; the end of the audio if that comes first
};

/// The samples from the one nearest to `from` up to, but without, the one nearest to `to`.
Matrix cut(const Matrix& audio, const CutOptions& options);

struct MixOptions {
  std::optional<Matrix> noise;  ///< repeated as needed; without one, white Gaussian noise
  Index seed = 1;
};

/// The audio plus noise whose energy over the whole length is `snr` dB below the audio's. The noise
/// follows from the seed and the audio together, so that utterances do not all get the same.
Matrix mix(const Matrix& audio, double snr, const MixOptions& options);

}  // namespace mess::form
