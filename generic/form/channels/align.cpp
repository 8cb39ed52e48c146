#include "form/channels/align.h"

#include <algorithm>
#include <cmath>

#include "dsp/framing.h"
#include "mx/arrays/reduce.h"
#include "mx/arrays/shape.h"
#include "mx/formulas/evaluate.h"
#include "mx/fourier/fft.h"
#include "threads/parallel.h"

namespace mess::form {
namespace {

/// Without the mean, since two DC offsets would correlate best at the longest overlap.
Matrix waveform_of(const Matrix& audio) {
  const Matrix samples = dsp::checked_audio(audio);
  const float* const end = samples.row<float>(samples.rows());
  require(std::adjacent_find(samples.row<float>(), end, std::not_equal_to()) != end, Fault::empty,
          "cannot align audio that is silent");
  const Matrix wide = samples.as(Type::f64);
  return mx::arithmetic<'-'>(wide, mx::mean(wide, {}));
}

Index delay_in_samples(const Matrix& reference, const Matrix& audio, const AlignOptions& options) {
  require_within(options.within.value_or(0), 0, 1e9, "-within");
  const double rate = common_rate(reference.rate(), audio.rate());
  Matrix reversed = waveform_of(reference);
  std::reverse(reversed.writable_row<double>(), reversed.writable_row<double>(reversed.rows()));
  const Matrix forward = waveform_of(audio);
  const double reach = std::round(options.within.value_or(HUGE_VAL) * rate);
  const auto at_most = [&](Index lags) {
    return static_cast<Index>(std::min(reach, static_cast<double>(lags)));
  };
  const Index early = at_most(reference.rows() - 1);
  const Index lags = early + 1 + at_most(audio.rows() - 1);
  Buffer<double> correlation(lags);
  const auto [longer, shorter] = forward.rows() >= reversed.rows() ? std::pair(forward, reversed)
                                                                   : std::pair(reversed, forward);
  mx::convolve(std::span(longer.row<double>(), longer.rows()),
               std::span(shorter.row<double>(), shorter.rows()), reference.rows() - 1 - early,
               std::span(correlation.data(), lags));
  return std::max_element(correlation.data(), correlation.data() + lags,
                          [](double a, double b) { return std::abs(a) < std::abs(b); }) -
         correlation.data() - early;
}

}  // namespace

double delay(const Matrix& reference, const Matrix& audio, const AlignOptions& options) {
  return static_cast<double>(delay_in_samples(reference, audio, options)) / audio.rate();
}

Matrices align(const Matrices& recordings, const AlignOptions& options) {
  if (recordings.size() < 2) {
    return recordings;
  }
  std::vector<Index> delays(recordings.size());
  parallel_for(std::ssize(recordings) - 1, [&](Index i) {
    delays[i + 1] = delay_in_samples(recordings[0], recordings[i + 1], options);
  });
  Index first = 0;  // in the samples of the first recording
  Index end = recordings[0].rows();
  for (std::size_t i = 0; i < recordings.size(); ++i) {
    first = std::max(first, -delays[i]);
    end = std::min(end, recordings[i].rows() - delays[i]);
  }
  require(first < end, Fault::empty, "the recordings have no stretch in common");
  Matrices aligned;
  for (std::size_t i = 0; i < recordings.size(); ++i) {
    aligned.push_back(mx::rows(recordings[i], first + delays[i], end - first));
  }
  return aligned;
}

}  // namespace mess::form
