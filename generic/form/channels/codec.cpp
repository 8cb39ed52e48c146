#include "form/channels/codec.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "dsp/framing.h"
#include "form/channels/shaping.h"
#include "kernels/signal/prediction.h"

namespace mess::form {
namespace {

/// The middle of the one of 16 equal steps in its octave that holds a positive number.
float middle_of_step(float magnitude) {
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(magnitude) & 0xFFF80000U) | 0x40000U);
}

/// G.711, in 16-bit units: mu-law is a float with four bits of mantissa, after a bias of 132.
float through_ulaw(float x) {
  const float biased = std::min(std::abs(x) * 32768 + 132, 32767.0F);
  return std::copysign(middle_of_step(biased) - 132, x) / 32768;
}

/// A-law has no bias, and its lowest segment has the steps of the next.
float through_alaw(float x) {
  const float magnitude = std::min(std::abs(x) * 32768, 32767.0F);
  const float bias = magnitude < 256 ? 256 : 0;
  return std::copysign(middle_of_step(magnitude + bias) - bias, x) / 32768;
}

/// Four bits for the error of a fixed predictor, with a step that each code widens or narrows.
void through_adpcm(std::span<float> samples) {
  constexpr std::array growth{0.9F, 0.9F, 0.9F, 0.9F, 1.2F, 1.6F, 2.0F, 2.4F};
  float step = 1e-3F;
  float decoded = 0;
  for (float& x : samples) {
    const float predicted = 0.7F * decoded;
    const auto code = static_cast<int>(std::min(std::abs(x - predicted) / step, 7.0F));
    decoded = predicted + std::copysign((static_cast<float>(code) + 0.5F) * step, x - predicted);
    step = std::max(step * growth[code], 3e-5F);
    x = decoded;
  }
}

constexpr Index coder_order = 10;
using CoderPredictor = std::array<double, coder_order + 1>;

/// A(z) with each reflection coefficient rounded to 5 bits of its arcsine.
CoderPredictor coarse_predictor(std::span<const double> frame) {
  CoderPredictor r{};
  for (Index lag = 0; lag <= coder_order && lag < std::ssize(frame); ++lag) {
    r[lag] = std::transform_reduce(frame.begin() + lag, frame.end(), frame.begin(), 0.0);
  }
  r[0] = 1.001 * r[0] + 1e-20;
  std::array<float, coder_order + 1> reflections{};
  kernels::fit_all_pole({coder_order, kernels::Coefficients::reflection, coder_order + 1}, r.data(),
                        1, reflections.data());
  CoderPredictor coarse{1};
  for (Index order = 1; order <= coder_order; ++order) {
    const double rounded = std::sin(std::round(std::asin(double{reflections[order]}) * 10) / 10.2);
    const CoderPredictor before = coarse;
    for (Index k = 1; k <= order; ++k) {
      coarse[k] += rounded * before[order - k];
    }
  }
  return coarse;
}

/// Each 20 ms has a coarse predictor, and its residual keeps five levels. The error thus has the
/// envelope of the speech, as in the low-rate codecs of mobile networks.
void through_lpc(std::span<float> samples, double rate) {
  const Index length = samples_in(0.020, rate);
  std::vector<double> window(length);
  for (Index n = 0; n < length; ++n) {
    window[n] = dsp::hamming(n, length);
  }
  std::vector<double> frame(length);
  std::vector<double> in(coder_order + length);  // each begins with the end of the frame before
  std::vector<double> out(coder_order + length);
  for (Index first = 0; first < std::ssize(samples); first += length) {
    const Index count = std::min(length, std::ssize(samples) - first);
    std::fill(std::copy_n(&samples[first], count, &in[coder_order]), in.data() + in.size(), 0);
    std::transform(window.begin(), window.end(), &in[coder_order], frame.begin(),
                   std::multiplies());
    const CoderPredictor a = coarse_predictor(frame);
    for (Index n = 0; n < length; ++n) {
      frame[n] = std::inner_product(a.rbegin(), a.rend(), &in[n], 0.0);
    }
    const double energy = std::transform_reduce(frame.begin(), frame.end(), frame.begin(), 0.0);
    const double step = std::sqrt(energy / static_cast<double>(length)) + 1e-20;
    for (Index n = 0; n < count; ++n) {
      const int code = static_cast<int>(std::clamp(frame[n] / step, -2.0, 2.0) + 2.5) - 2;
      out[n + coder_order] = -std::inner_product(a.rbegin(), a.rend() - 1, &out[n], -step * code);
      samples[first + n] = static_cast<float>(out[n + coder_order]);
    }
    std::copy(in.end() - coder_order, in.end(), in.begin());
    std::transform(out.end() - coder_order, out.end(), out.begin(),
                   [](double y) { return std::abs(y) < 1e-30 ? 0 : y; });  // no denormals
  }
}

}  // namespace

void transcode(Matrix& audio, Codec codec) {
  const std::span samples(audio.writable_row<float>(), audio.rows());
  switch (codec) {
    case Codec::none: break;
    case Codec::ulaw:
      std::transform(samples.begin(), samples.end(), samples.begin(), through_ulaw);
      break;
    case Codec::alaw:
      std::transform(samples.begin(), samples.end(), samples.begin(), through_alaw);
      break;
    case Codec::adpcm: through_adpcm(samples); break;
    case Codec::lpc: through_lpc(samples, audio.rate()); break;
  }
}

}  // namespace mess::form
