// Cosine transforms of log spectra (thesis 2.3). Each gives a float row for each frame.
#pragma once

#include "form/analysis/analyser.h"

namespace mess::form {

struct CepstrumOptions : AnalysisOptions {
  std::optional<Index> count;    ///< coefficients, c0 among them
  std::optional<double> lifter;  ///< L in the weights 1 + L / 2 sin(pi n / L); 0 for none
  std::optional<bool> energy;    ///< the frame's log energy stands in for c0
};

constexpr Index most_coefficients = 1000;

/// The inverse DFT of ln |X|^2.
Matrix cepstrum(const Matrix& audio, const CepstrumOptions& options);

struct MfccOptions : CepstrumOptions, BandOptions {};

/// The DCT-II of the log energies in bands.
Matrix mfcc(const Matrix& audio, const MfccOptions& options);

/// The second half of `mfcc`, from a row of log energies for each frame. They lack the frame's own.
Matrix dct(const Matrix& energies, const CepstrumOptions& options);

/// The matrix that takes an even spectrum, as a row of points from 0 Hz to half the sample rate, to
/// the first `count` values of its inverse DFT.
Matrix inverse_dft(Index points, Index count);

/// The last touches to rows c0, c1, ...: the lifter, the energy in place of c0, and c0's place.
class Finish {
 public:
  Finish(const CepstrumOptions& options, const Conventions& style, Index columns);

  bool wants_energy() const { return energy_; }
  /// Each row of `spectra` is `width` long, and ends in the log energy if that is wanted.
  void apply(float* rows, Index count, const float* spectra, Index width) const;

 private:
  std::vector<float> weights_;
  bool energy_;
  bool c0_last_;
};

}  // namespace mess::form
