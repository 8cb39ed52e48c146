#include "form/analysis/fbank.h"

namespace mess::form {

Matrix spectrum(const Matrix& audio, const SpectrumOptions& options) {
  Analyser analyser(audio, options, conventions_of(options.style));
  analyser.use_bins();
  analyser.use_log(options.log);
  return analyser.spectra();
}

Matrix fbank(const Matrix& audio, const FbankOptions& options) {
  const Conventions style = conventions_of(options.style);
  Analyser analyser(audio, options, style);
  analyser.use_bands(options, style);
  analyser.use_log(options.log);
  return analyser.spectra();
}

}  // namespace mess::form
