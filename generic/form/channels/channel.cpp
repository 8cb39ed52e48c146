#include "form/channels/channel.h"

#include <bit>
#include <cmath>
#include <limits>

#include "dsp/framing.h"
#include "form/channels/edit.h"
#include "form/channels/shaping.h"
#include "mx/fourier/fft.h"

namespace mess::form {
namespace {

constexpr double noiseless = std::numeric_limits<double>::infinity();

struct Connection {
  double reverb = 0;
  double direct = 10;
  Transducer handset = Transducer::electret;
  double snr = noiseless;
  NoiseColour noise = NoiseColour::white;
  double gain = 0;
  Codec codec = Codec::none;
  double loss = 0;
};

Connection telephone_call(Dice dice) {
  using enum Codec;
  using enum NoiseColour;
  Connection call;
  call.handset = dice.among({Transducer::electret, Transducer::carbon, Transducer::mobile});
  const bool mobile = call.handset == Transducer::mobile;
  call.reverb = dice.chance(0.3) ? dice.between(0.15, 0.7) : 0;
  call.direct = dice.between(5, 25);
  call.snr = dice.between(mobile ? 10 : 15, 45);
  call.noise = dice.among({white, pink, brown, babble});
  call.gain = dice.between(-12, 0);
  call.codec = mobile ? dice.among({lpc, lpc, lpc, ulaw}) : dice.among({ulaw, ulaw, alaw, adpcm});
  call.loss = mobile && dice.chance(0.3) ? dice.between(0, 0.03) : 0;
  return call;
}

Connection connection_for(const ChannelOptions& options, Index seed) {
  const Connection usual =
      options.preset == Preset::telephone ? telephone_call(Dice(seed)) : Connection{};
  const Connection call{
      options.reverb.value_or(usual.reverb),   options.direct.value_or(usual.direct),
      options.handset.value_or(usual.handset), options.snr.value_or(usual.snr),
      options.noise.value_or(usual.noise),     options.gain.value_or(usual.gain),
      options.codec.value_or(usual.codec),     options.loss.value_or(usual.loss)};
  require_within(call.reverb, 0, 10, "-reverb");
  require_within(call.direct, -60, 100, "-direct");
  require_within(call.snr == noiseless ? 0 : call.snr, -100, 200, "-snr");
  require_within(call.gain, -100, 100, "-gain");
  require_within(call.loss, 0, 1, "-loss");
  return call;
}

/// The room's response is the direct sound and then, from 2 ms on, exponentially decaying noise.
Matrix reverberated(const Matrix& sound, const Connection& call, Dice dice) {
  const Index length = samples_in(call.reverb, sound.rate());
  Matrix tail = dice.noise(length, sound.rate());
  const double decay = std::pow(1e-3, 1 / static_cast<double>(length));
  double envelope = 1;
  for (float& tap : std::span(tail.writable_row<float>(), length)) {
    tap *= static_cast<float>(envelope *= decay);
  }
  set_level(tail, std::pow(10, -call.direct / 20) / std::sqrt(length));
  std::vector<double> response = tail.values();
  response.insert(response.begin(), samples_in(0.002, sound.rate()), 0);
  response.front() = 1;
  response.resize(std::min(std::ssize(response), sound.rows()));
  const std::vector<double> heard = mx::convolve(sound.values(), response);
  return Matrix::column({heard.data(), heard.data() + sound.rows()})
      .as(Type::f32)
      .with_rate(sound.rate());
}

double colour_decibels(NoiseColour colour, double hertz) {
  const auto falling_from = [&](double corner) {
    return -10 * std::log10(1 + hertz * hertz / (corner * corner));
  };
  switch (colour) {
    case NoiseColour::pink: return falling_from(100) / 2;
    case NoiseColour::brown: return falling_from(100);
    case NoiseColour::babble: return falling_from(500) + falling_from(2000) / 2;
    default: return 0;
  }
}

/// Noise as the handset passes it. Babble has the long-term slope of speech, and a level that
/// wanders at the rate of syllables.
Matrix background(const Matrix& audio, NoiseColour colour, const Handset& handset, Dice dice) {
  Matrix noise = equalised(dice.noise(audio.rows(), audio.rate()), [&](double hertz) {
    return colour_decibels(colour, hertz) + handset.decibels(hertz);
  });
  if (colour == NoiseColour::babble) {
    const Index spacing = samples_in(0.125, audio.rate());
    std::vector<double> gains(audio.rows() / spacing + 2);
    std::generate(gains.begin(), gains.end(), [&] { return dice.between(0.3, 1); });
    apply_gains(noise, gains, spacing);
  }
  return noise;
}

/// A lost packet is muted, with fades of 5 ms.
void lose_packets(Matrix& audio, double loss, Dice dice) {
  const Index spacing = samples_in(0.005, audio.rate());
  std::vector<double> gains;
  while (std::ssize(gains) * spacing <= audio.rows()) {
    gains.insert(gains.end(), 4, dice.chance(loss) ? 0 : 1);
  }
  apply_gains(audio, gains, spacing);
}

}  // namespace

Matrix channel(const Matrix& audio, const ChannelOptions& options) {
  Matrix samples = dsp::checked_audio(audio);
  require_within(samples.rate(), 1000, 1e6, "the sample rate");
  const double level = samples.rows() > 0 ? level_of(samples) : 0;
  const Index own_seed = Dice(options.seed).seed() ^ std::bit_cast<Index>(level);
  Dice device(options.vary ? own_seed : options.seed);
  const Connection call = connection_for(options, device.seed());
  if (level == 0) {
    return samples;
  }
  const Handset handset(call.handset, device.seed());
  Dice events(~own_seed ^ static_cast<Index>(call.handset));
  Dice noise(events.seed());
  Dice packets(events.seed());

  // The stages work in place, on a copy.
  Matrix signal(samples.rows(), 1, Type::f32, samples.rate());
  std::copy_n(samples.row<float>(), samples.rows(), signal.writable_row<float>());
  if (call.reverb > 0) {
    signal = reverberated(signal, call, device);
  }
  signal = handset.pick_up(signal, events);
  if (call.snr != noiseless) {
    signal = mix(signal, call.snr, {background(signal, call.noise, handset, noise)});
  }
  handset.control_level(signal);
  set_level(signal, level * std::pow(10, call.gain / 20));
  transcode(signal, call.codec);
  if (call.loss > 0) {
    lose_packets(signal, call.loss, packets);
  }
  return signal;
}

}  // namespace mess::form
