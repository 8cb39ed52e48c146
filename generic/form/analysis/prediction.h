// All-pole models of short-term spectra (thesis 2.3 and D.1.2). Each gives a float row for each
// frame: c0, the log of the prediction error, and then the model's coefficients.
#pragma once

#include "form/analysis/cepstrum.h"
#include "form/temporal/iir.h"
#include "kernels/signal/prediction.h"

namespace mess::form {

struct LpcOptions : CepstrumOptions {
  Index order = 12;
  std::optional<kernels::Coefficients> output;
};

/// Linear prediction by the autocorrelation method. The output is the predictor unless chosen.
Matrix lpc(const Matrix& audio, const LpcOptions& options);

/// PLP's defaults in the thesis's style: critical bands, and equal loudness in place of
/// pre-emphasis.
constexpr Conventions hermansky{.preemphasis = 0,
                                .warp = Warp::bark,
                                .shape = BandShape::trapezoid,
                                .low = 0,
                                .high = full_band};

struct PlpOptions : LpcOptions, BandOptions, RastaOptions {
  std::optional<double> compression;  ///< the exponent from intensity to loudness
  bool rasta = false;                 ///< filter the log band energies along time first
};

/// Perceptual linear prediction (Hermansky, 1990): band energies, weighted for equal loudness and
/// compressed, are the spectrum that is modelled. The output is the cepstrum unless chosen.
Matrix plp(const Matrix& audio, const PlpOptions& options);

/// Its frames from `first` on, where RASTA carries on from that state.
Matrix resume_plp(IirState& state, const Matrix& audio, Index first, const PlpOptions& options);

}  // namespace mess::form
