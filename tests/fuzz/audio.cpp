// The headers of WAV and its kin, the seams of joined files, SPHERE's header, and shorten streams.

#include "io/audio/audio.h"

#include "fuzz.h"
#include "io/audio/header.h"
#include "io/audio/joined_parts.h"
#include "io/audio/sphere.h"
#include "mx/arrays/shape.h"

namespace mess::fuzz {
namespace {

const Target audio_target("audio", [](std::string_view bytes) {
  const io::AudioInput input(bytes, "the input");
  io::parts_of(input);
  io::audio_extent(input);
  // The other formats are parsed by libsndfile.
  const std::optional<io::SphereHeader> sphere = io::sphere_header(input);
  const std::optional<io::SampleLayout> layout = sphere ? sphere->layout : io::plain_wav(input);
  if (!layout || layout->shape.rate < 1 || layout->shape.channels < 1) {
    return;
  }
  // A few bytes of shorten can stand for hours of silence.
  const auto rate = static_cast<double>(layout->shape.rate);
  io::AudioOptions options;
  options.channel = io::ChannelChoice{true};
  options.to = static_cast<double>(divide_up(Index{100000}, layout->shape.channels)) / rate;
  const Matrix whole = io::read_audio(input, options);
  require_finite(whole, "the audio");
  const Index half = whole.rows() / 2;
  options.from = static_cast<double>(half) / rate;
  check(io::read_audio(input, options).values() ==
            mx::rows(whole, half, whole.rows() - half).values(),
        "a span has the samples of the whole");
});

}  // namespace
}  // namespace mess::fuzz
