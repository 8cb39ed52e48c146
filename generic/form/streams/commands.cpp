#include "form/streams/commands.h"

#include <algorithm>

#include "form/temporal/coefficients.h"
#include "form/temporal/rows.h"

namespace mess::form {

Stream analysis_stream(double rate, const StyledFrames& options, const LaterFrames& analyse) {
  const dsp::Framing framing = framing_of(options, rate);
  const Matrix no_audio(0, 1, Type::f32, rate);
  IirState unused;
  const Matrix no_frames = analyse(no_audio, 0, unused);
  // Pre-emphasis needs the sample before a frame.
  return windowed_stream(
      {.step = framing.shift(), .length = framing.length(), .before = 1},
      [=](const Matrix& tail, Index first, Index count, IirState& state) {
        return count > 0 ? analyse(tail, first, state) : no_frames;
      },
      no_audio, largest_squarable / conventions_of(options.style).scale);
}

Stream plp_stream(double rate, const PlpOptions& options) {
  return analysis_stream(rate, options,
                         [options](const Matrix& audio, Index first, IirState& state) {
                           return resume_plp(state, audio, first, options);
                         });
}

Stream filter_stream(const Matrix& taps, const FilterOptions& options) {
  const Index half = Coefficients(taps, "the taps").length() / 2;
  every_step({}, options.step, 0);
  // An even filter looks one row less ahead, but on so short a tail its taps would be folded.
  return windowed_stream({.step = options.step, .before = half, .after = half},
                         [=](const Matrix& tail, Index first, Index count, IirState& /*state*/) {
                           return filter_rows(tail, taps, options, first, count);
                         });
}

Stream delta_stream(const PolynomialOptions& options) {
  return filter_stream(polynomial(options), {});
}

Stream iir_stream(const Matrix& b, const Matrix& a, const IirOptions& options) {
  const Index bands = std::max(b.is_vector() ? 1 : b.cols(), a.is_vector() ? 1 : a.cols());
  iir(Matrix::filled(1, bands, 0), b, a, options);
  return windowed_stream(
      {}, [=](const Matrix& tail, Index /*first*/, Index /*count*/, IirState& state) {
        return resume_iir(state, tail, b, a, options);
      });
}

Stream rasta_stream(const RastaOptions& options) {
  rasta({}, options);
  return windowed_stream({}, [=](const Matrix& tail, Index /*first*/, Index /*count*/,
                                 IirState& state) { return resume_rasta(state, tail, options); });
}

Stream downsample_stream(Index step) {
  downsample({}, step);
  return windowed_stream({.step = step},
                         [=](const Matrix& tail, Index first, Index count, IirState& /*state*/) {
                           return mx::rows(downsample(tail, step), first, count);
                         });
}

Stream append_stream(const AppendOptions& options) {
  require_within(static_cast<double>(options.inputs), 1, 1000, "-inputs");
  return {Matrices(options.inputs), [](Progress& progress, bool flush) {
            Index common = progress.held[0].rows();
            for (const Matrix& tail : progress.held) {
              common = std::min(common, tail.rows());
            }
            Matrices parts;
            for (Index i = 0; i < std::ssize(progress.held); ++i) {
              parts.push_back(progress.take(i, flush ? progress.held[i].rows() : common));
            }
            return mx::join_columns(parts);
          }};
}

}  // namespace mess::form
