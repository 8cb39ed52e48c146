#include "dsp/framing.h"

#include <cmath>
#include <numbers>

#include "base/memo.h"

namespace mess::dsp {
namespace {

Index to_samples(double seconds, double rate, double least, const char* option) {
  constexpr double most = 65536;
  const double samples = std::round(seconds * rate);
  require(samples >= least && samples <= most, Fault::value, option,
          " is in seconds and must span ", least, " to ", most, " samples, but ", seconds, " s at ",
          rate, " Hz spans ", samples);
  return static_cast<Index>(samples);
}

}  // namespace

Framing::Framing(const FrameOptions& options, double sample_rate)
    : sample_rate_(sample_rate),
      length_(to_samples(options.window, sample_rate, 2, "-window")),
      shift_(to_samples(options.shift, sample_rate, 1, "-shift")) {}

std::vector<float> Framing::window() const {
  return memoised(
      [](Index length) {
        std::vector<float> weights(length);
        for (Index n = 0; n < length; ++n) {
          weights[n] = static_cast<float>(hamming(n, length));
        }
        return weights;
      },
      length_);
}

double hamming(Index n, Index length) {
  const double phase = length == 1 ? 0.5 : static_cast<double>(n) / static_cast<double>(length - 1);
  return 0.54 - 0.46 * std::cos(2 * std::numbers::pi * phase);
}

Matrix checked_audio(const Matrix& audio, double limit) {
  require(audio.cols() == 1 || audio.rows() == 0, Fault::shape,
          "audio must be one column of samples, not ", audio.rows(), " x ", audio.cols());
  const double rate = required_rate(audio, "the audio");
  require_finite(audio, "the audio", limit);
  return audio.as(Type::f32).reshaped(audio.rows(), 1).with_rate(rate);
}

}  // namespace mess::dsp
