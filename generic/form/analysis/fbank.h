// Short-term spectra, bin by bin or summed in bands (thesis 2.2 and 4.1). Each gives a float row
// for each frame, at the frame rate.
#pragma once

#include "form/analysis/analyser.h"

namespace mess::form {

struct SpectrumOptions : AnalysisOptions {
  bool log = true;
};

/// |X|^2 from 0 Hz to half the sample rate, not scaled.
Matrix spectrum(const Matrix& audio, const SpectrumOptions& options);

struct FbankOptions : SpectrumOptions, BandOptions {};

Matrix fbank(const Matrix& audio, const FbankOptions& options);

}  // namespace mess::form
