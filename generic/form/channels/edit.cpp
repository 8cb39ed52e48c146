#include "form/channels/edit.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "dsp/framing.h"
#include "mx/arrays/shape.h"
#include "mx/sampling/random.h"

namespace mess::form {
namespace {

Matrix draw(Index count, mx::Distribution distribution, Type type, Index seed) {
  return mx::random(count, 1, {{type}, distribution, seed});
}

/// `count` samples from a seeded place on, going round the recording as often as it takes.
Matrix stretch_of(const Matrix& recording, Index count, Index seed) {
  require(recording.rows() > 0, Fault::empty, "the noise has no samples");
  Matrix noise(count, 1, Type::f32);
  const double place = draw(1, mx::Distribution::uniform, Type::f64, seed).at(0, 0);
  auto from = static_cast<Index>(place * static_cast<double>(recording.rows()));
  for (Index done = 0; done < count; from = 0) {
    const Index size = std::min(count - done, recording.rows() - from);
    std::copy_n(recording.row<float>(from), size, noise.writable_row<float>(done));
    done += size;
  }
  return noise;
}

}  // namespace

double energy_of(const Matrix& samples) {
  const float* x = samples.row<float>();
  return std::transform_reduce(x, x + samples.rows(), 0.0, std::plus(),
                               [](double sample) { return sample * sample; });
}

Matrix cut(const Matrix& audio, const CutOptions& options) {
  const Matrix samples = dsp::checked_audio(audio);
  const double seconds = static_cast<double>(samples.rows()) / samples.rate();
  require_within(options.from, 0, seconds, "-from");
  const double to = options.to.value_or(seconds);
  require(to >= options.from, Fault::value, "-to is ", to, " s, before -from at ", options.from,
          " s");
  const Index first = std::llround(options.from * samples.rate());
  return mx::rows(samples, first, std::llround(std::min(to, seconds) * samples.rate()) - first);
}

Matrix mix(const Matrix& audio, double snr, const MixOptions& options) {
  require_within(snr, -200, 200, "-snr");
  Matrix samples = dsp::checked_audio(audio);
  const double energy = energy_of(samples);
  const Index seed = std::bit_cast<Index>(energy) ^ options.seed;
  if (options.noise) {
    common_rate(samples.rate(), required_rate(*options.noise, "the noise"));
  }
  Matrix result = options.noise
                      ? stretch_of(dsp::checked_audio(*options.noise), samples.rows(), seed)
                      : draw(samples.rows(), mx::Distribution::normal, Type::f32, seed);
  if (energy == 0) {
    return samples;
  }
  const double noise_energy = energy_of(result);
  require(noise_energy > 0, Fault::value, "the noise is silent over the ", samples.rows(),
          " samples taken from it");
  const double gain = std::sqrt(energy / noise_energy) * std::pow(10, -snr / 20);
  std::transform(samples.row<float>(), samples.row<float>(samples.rows()), result.row<float>(),
                 result.writable_row<float>(),
                 [&](double x, double noise) { return static_cast<float>(x + gain * noise); });
  return result.with_rate(samples.rate());
}

}  // namespace mess::form
