// A simulated transmission channel: room, handset, noise, gain, codec and lost packets, in that
// order. It keeps the length, timing and rate of the audio.
#pragma once

#include <optional>

#include "form/channels/codec.h"
#include "form/channels/handset.h"

namespace mess::form {

enum class Preset { plain, telephone };
inline std::vector<std::string> names_of(Preset /*preset*/) { return {"plain", "telephone"}; }

enum class NoiseColour { white, pink, brown, babble };
inline std::vector<std::string> names_of(NoiseColour /*colour*/) {
  return {"white", "pink", "brown", "babble"};
}

/// The preset gives the value of every option left unset.
struct ChannelOptions {
  Preset preset = Preset::plain;
  std::optional<double> reverb;  ///< seconds to decay by 60 dB
  std::optional<double> direct;  ///< dB from the reverberant energy up to the direct sound's
  std::optional<Transducer> handset;
  std::optional<double> snr;  ///< dB; infinite for no noise
  std::optional<NoiseColour> noise;
  std::optional<double> gain;  ///< dB from the input's energy to what the codec gets
  std::optional<Codec> codec;
  std::optional<double> loss;  ///< the chance that a packet of 20 ms is lost
  Index seed = 1;
  bool vary = false;  ///< the samples, too, decide what is drawn
};

Matrix channel(const Matrix& audio, const ChannelOptions& options);

}  // namespace mess::form
