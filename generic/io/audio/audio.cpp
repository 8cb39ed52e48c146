#include "io/audio/audio.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/cancel.h"
#include "dsp/resample.h"
#include "io/audio/channels.h"
#include "io/audio/decoder.h"
#include "memory/buffer.h"

namespace mess::io {
namespace {

SampleLayout headerless(const AudioInput& input, Encoding encoding, const AudioOptions& options) {
  const double rate = options.rate.value_or(0);
  require(rate >= 1 && rate <= 1e9 && rate == std::round(rate), Fault::rate,
          "samples without a header need their -rate, as a whole number of Hz");
  const std::string magic = input.at(0, 4);
  require(magic != "RIFF" && magic != "NIST" && magic != "fLaC" && magic != "FORM" &&
              magic != "OggS" && magic != ".snd",
          Fault::format, input.name(), " has a header: read it without -encoding");
  constexpr std::array<std::pair<Coding, Index>, 5> codings{{{Coding::pcm, 2},
                                                             {Coding::pcm, 3},
                                                             {Coding::real, 4},
                                                             {Coding::ulaw, 1},
                                                             {Coding::alaw, 1}}};
  const auto [coding, bytes] = codings.at(static_cast<std::size_t>(encoding));
  SampleLayout layout{{static_cast<Index>(rate), options.channels.value_or(1), 0},
                      0,
                      coding,
                      bytes,
                      options.endian == ByteOrder::big};
  require_plausible(input, layout.shape);
  require(input.size() % layout.frame_bytes() == 0, Fault::format, input.name(),
          " is truncated or of another encoding: it holds ", input.size(),
          " bytes, which is no multiple of ", layout.frame_bytes());
  layout.shape.frames = input.size() / layout.frame_bytes();
  return layout;
}

/// The span of a recording that the options ask for.
class Sound {
 public:
  Sound(const AudioInput& input, const AudioOptions& options)
      : input_(input),
        channel_(options.channel),
        decoder_(options.encoding
                     ? open_samples(input, headerless(input, *options.encoding, options))
                     : open_decoder(input)),
        shape_(decoder_->shape()) {
    require(options.encoding || (!options.channels && !options.endian), Fault::args,
            "-channels and -endian describe samples without a header, and need -encoding");
    if (channel_ && channel_->or_only && shape_.channels == 1) {
      channel_.reset();
    }
    const Index number = channel_.value_or(ChannelChoice()).number;
    require(number >= 1 && number <= shape_.channels, Fault::value, input.name(),
            " has no channel ", number, ": it has ", shape_.channels, ", counted from 1");
    const auto rate = static_cast<double>(shape_.rate);
    if (options.rate) {
      require_positive(*options.rate, "-rate");
      require(
          rate >= *options.rate, Fault::rate, input.name(), " is sampled at ", rate,
          " Hz, below the ", *options.rate,
          " Hz that is needed: use audio of a higher rate, or lower -rate or the system's rate");
    }
    const double seconds = static_cast<double>(shape_.frames) / rate;
    const double to = options.to.value_or(seconds);
    require(options.from >= 0 && options.from <= seconds, Fault::value, input.name(), " lasts ",
            seconds, " s, so it has nothing from ", options.from, " s");
    require(to >= options.from, Fault::value, "-to is ", to, " s, before -from at ", options.from,
            " s");
    first_ = std::llround(options.from * rate);
    count_ = std::llround(std::min(to, seconds) * rate) - first_;
    // Only silence compresses this well, so the length is proved before memory is spent on it.
    if (count_ * shape_.channels > 64 * input.size()) {
      read_last_frame();
    }
  }

  AudioFacts checked_facts(bool to_read) {
    if (to_read && !channel_ && shape_.channels > 1) {
      read(std::min(count_, shape_.rate));
    }
    if (decoder_->shows_truncation_at_end() && count_ > 0) {
      read_last_frame();
    }
    return {shape_.rate, shape_.channels, count_};
  }

  Matrix read() { return read(count_); }

 private:
  /// Channels that are the same throughout the span need no choice. Otherwise the whole recording
  /// decides, since one side of a call may be silent for as long as a span lasts.
  Matrix read(Index count) {
    std::optional<Matrix> samples = read_chosen(count);
    if (!samples) {
      const std::optional<Index> best =
          input_.channel_with_all_sound.get([&] { return channel_with_all_sound(*decoder_); });
      require(best.has_value(), Fault::value, input_.name(), " has ", shape_.channels,
              " channels that differ: choose one with -channel");
      channel_ = ChannelChoice{.number = *best + 1};
      samples = read_chosen(count);
    }
    if (decoder_->is_unbounded()) {
      require_finite(*samples, input_.name(), largest_squarable);
    } else {
      samples->set_known_bound(1);
    }
    return *samples;
  }

  /// Nothing, if none is chosen and the channels differ.
  std::optional<Matrix> read_chosen(Index count) {
    Matrix samples(count, 1, Type::f32, static_cast<double>(shape_.rate));
    const Index channels = shape_.channels;
    const Index piece = (Index{1} << 17) / channels;
    std::optional<Buffer<float>> frames;
    if (channels > 1) {
      frames.emplace(piece, channels);
    }
    for (Index done = 0; done < count; done += piece) {
      check_cancelled();
      const Index size = std::min(piece, count - done);
      float* to = samples.writable_row<float>(done);
      decoder_->read(first_ + done, size, frames ? frames->data() : to);
      if (frames && !take_channel(frames->data(), size, to)) {
        return std::nullopt;
      }
    }
    require(!(mixed_energy_ < 0.05 * channel_energy_), Fault::value, "the channels of ",
            input_.name(),
            " cancel when mixed, as one is the other inverted: leave out -channel mix");
    return samples;
  }

  bool take_channel(const float* frames, Index count, float* to) {
    const Index channels = shape_.channels;
    const ChannelChoice choice = channel_.value_or(ChannelChoice());
    for (Index n = 0; n < count; ++n) {
      const float* frame = frames + n * channels;
      to[n] = choice.is_mix
                  ? std::accumulate(frame, frame + channels, 0.0F) / static_cast<float>(channels)
                  : frame[choice.number - 1];
    }
    if (choice.is_mix) {
      const auto energy = [](const float* x, Index size) {
        return std::transform_reduce(x, x + size, x, 0.0F);
      };
      // Against one channel's share, so that one voice among many empty channels passes.
      mixed_energy_ += energy(to, count);
      channel_energy_ += energy(frames, count * channels) / static_cast<float>(channels * channels);
    }
    for (Index n = 0; !channel_ && n < count; ++n) {
      const float* frame = frames + n * channels;
      if (!std::equal(frame + 1, frame + channels, frame)) {
        return false;
      }
    }
    return true;
  }

  void read_last_frame() {
    std::vector<float> frame(shape_.channels);
    decoder_->read(first_ + count_ - 1, 1, frame.data());
  }

  const AudioInput& input_;
  std::optional<ChannelChoice> channel_;
  std::unique_ptr<Decoder> decoder_;
  AudioShape shape_;
  Index first_ = 0;
  Index count_ = 0;
  double mixed_energy_ = 0;
  double channel_energy_ = 0;
};

}  // namespace

Matrix read_audio(const AudioInput& input, const AudioOptions& options) {
  const Matrix samples = Sound(input, options).read();
  return options.rate && options.resamples ? dsp::resample(samples, *options.rate) : samples;
}

AudioFacts audio_facts(const AudioInput& input, const AudioOptions& options, bool to_read) {
  return Sound(input, options).checked_facts(to_read);
}

Facts AudioFacts::facts() const {
  return {{"rate", rate}, {"channels", channels}, {"samples", samples}, {"seconds", seconds()}};
}

}  // namespace mess::io
