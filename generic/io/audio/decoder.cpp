#include "io/audio/decoder.h"

#include <algorithm>
#include <bit>

#include "io/audio/clip.h"
#include "io/audio/header.h"
#include "io/audio/joined_parts.h"
#include "io/audio/shorten.h"
#include "io/audio/sphere.h"
#include "kernels/signal/samples.h"
#include "memory/buffer.h"

namespace mess::io {
namespace {

/// 16-bit PCM and mu-law, which most corpora are in.
class PlainDecoder : public Decoder {
 public:
  PlainDecoder(const AudioInput& input, const SampleLayout& layout)
      : input_(input), layout_(layout) {}

  AudioShape shape() const override { return layout_.shape; }

  void read(Index first, Index count, float* to) override {
    const Index width = layout_.frame_bytes();
    const Index offset = layout_.offset + first * width;
    // The bytes keep their place within a cache line: some processors copy far more slowly if the
    // destination lies just ahead of the source within a page.
    Buffer<std::int16_t> room(divide_up(count * width, 2) + 32);
    std::int16_t* coded = room.data() + offset % 64 / 2;
    const Index got = input_.read(offset, count * width, coded);
    if (got < count * width) {  // the file has shrunk since it was opened
      require_frames(input_, first + got / width, layout_.shape.frames);
    }
    const Index samples = count * layout_.shape.channels;
    if (layout_.coding == Coding::ulaw) {
      kernels::expand_ulaw(reinterpret_cast<const std::uint8_t*>(coded), samples, to);
    } else {
      kernels::widen_pcm16(coded, samples, to);
    }
  }

 private:
  const AudioInput& input_;
  SampleLayout layout_;
};

std::unique_ptr<Decoder> open_plain_sphere(const AudioInput& input, const SampleLayout& layout) {
  constexpr Index most_padding = 4096;
  std::unique_ptr<Decoder> decoder = open_samples(input, layout);
  const Index end = layout.offset + layout.shape.frames * layout.frame_bytes();
  require(is_trailer(input, end + most_padding), Fault::format, input.name(), " holds ",
          (input.size() - layout.offset) / layout.frame_bytes(),
          " samples, and its sample_count is only ", layout.shape.frames);
  return decoder;
}

Clip decode_parts(const AudioInput& input, const std::vector<Index>& starts) {
  require_memory(static_cast<double>(input.size()));
  std::vector<Clip> clips;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const Index end = i + 1 < starts.size() ? starts[i + 1] : input.size();
    const std::string bytes = input.at(starts[i], end - starts[i]);
    const AudioInput part(bytes, text("part ", i + 1, " of ", input.name()));
    clips.push_back(decode_whole(*open_decoder(part)));
  }
  return in_sequence(clips);
}

}  // namespace

void require_plausible(const AudioInput& input, const AudioShape& shape) {
  const auto within = [&](Index value, Index least, Index most, const char* what) {
    require(value >= least && value <= most, Fault::format, "cannot read ", input.name(),
            " as audio: its ", what, " must be from ", least, " to ", most, ", not ", value);
  };
  within(shape.rate, 1, 10'000'000, "sample rate");
  within(shape.channels, 1, 1024, "number of channels");
  within(shape.frames, 0, 100'000'000'000, "number of samples");
}

std::unique_ptr<Decoder> open_samples(const AudioInput& input, const SampleLayout& layout) {
  require_plausible(input, layout.shape);
  require_frames(input, (input.size() - layout.offset) / layout.frame_bytes(), layout.shape.frames);
  const bool is_native = layout.big_endian == (std::endian::native == std::endian::big);
  if (layout.coding == Coding::ulaw ||
      (layout.coding == Coding::pcm && layout.sample_bytes == 2 && is_native)) {
    return std::make_unique<PlainDecoder>(input, layout);
  }
  return open_sndfile(input, layout);
}

std::unique_ptr<Decoder> open_decoder(const AudioInput& input) {
  if (const std::optional<SampleLayout> layout = plain_wav(input)) {
    return open_samples(input, *layout);
  }
  if (const std::optional<SphereHeader> header = sphere_header(input)) {
    return header->is_shortened ? open_shorten(input, header->layout)
                                : open_plain_sphere(input, header->layout);
  }
  const Parts parts = parts_of(input);
  std::string refusal = "libsndfile cannot find its end";
  if (parts.starts.size() == 1 && !parts.needs_ffmpeg) {
    if (std::unique_ptr<Decoder> decoder = open_sndfile(input, refusal)) {
      return decoder;
    }
  }
  return open_clip(input, input.decoded.get([&] {
    return parts.starts.size() == 1 ? decode_with_ffmpeg(input, refusal)
                                    : decode_parts(input, parts.starts);
  }));
}

}  // namespace mess::io
