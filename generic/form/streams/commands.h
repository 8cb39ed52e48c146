// The streams of Form's commands. Each fails at once if its options are bad.
#pragma once

#include "form/analysis/prediction.h"
#include "form/streams/stream.h"
#include "form/temporal/fir.h"
#include "mx/arrays/shape.h"

namespace mess::form {

/// The frames of some audio from frame `first` on.
using LaterFrames = std::function<Matrix(const Matrix& audio, Index first, IirState&)>;

/// A frame comes out with its last sample.
Stream analysis_stream(double rate, const StyledFrames& options, const LaterFrames& analyse);

/// For an analysis whose frames do not depend on each other.
template <class Options, Matrix (*Analyse)(const Matrix&, const Options&)>
Stream frames_stream(double rate, const Options& options) {
  return analysis_stream(rate, options,
                         [options](const Matrix& audio, Index first, IirState& /*state*/) {
                           const Matrix all = Analyse(audio, options);
                           return mx::rows(all, first, all.rows() - first);
                         });
}

Stream plp_stream(double rate, const PlpOptions& options);

/// The delay is half the taps, rounded down.
Stream filter_stream(const Matrix& taps, const FilterOptions& options);
Stream delta_stream(const PolynomialOptions& options);

Stream iir_stream(const Matrix& b, const Matrix& a, const IirOptions& options);
Stream rasta_stream(const RastaOptions& options);
Stream downsample_stream(Index step);

struct AppendOptions {
  Index inputs = 2;
};

/// Rows wait for those of the other inputs.
Stream append_stream(const AppendOptions& options);

}  // namespace mess::form
