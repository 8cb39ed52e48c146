// Recordings in and out.
#pragma once

#include <optional>

#include "data/matrix.h"
#include "io/audio/input.h"

namespace mess::io {

enum class Encoding { pcm16, pcm24, float32, ulaw, alaw };
inline std::vector<std::string> names_of(Encoding /*encoding*/) {
  return {"pcm16", "pcm24", "float", "ulaw", "alaw"};
}

enum class ByteOrder { little, big };
inline std::vector<std::string> names_of(ByteOrder /*order*/) { return {"little", "big"}; }

/// One channel, counted from 1, or the mean of them all.
struct ChannelChoice {
  bool is_mix = false;
  Index number = 1;
  bool or_only = false;  ///< as for sph2pipe, a file with one channel gives that
};

struct AudioOptions {
  std::optional<ChannelChoice> channel;  ///< needed where the channels hold different sounds
  std::optional<double> rate;  ///< resample down to this; with `encoding`, the samples' own rate
  double from = 0;             ///< seconds
  std::optional<double> to;    ///< or the end, if that comes first
  std::optional<Encoding> encoding;  ///< says that there is no header
  std::optional<Index> channels;
  std::optional<ByteOrder> endian;
  bool resamples = true;  ///< otherwise `rate` is only checked
};

/// One float column of samples in +-1, with the sample rate.
Matrix read_audio(const AudioInput& input, const AudioOptions& options);

struct AudioFacts {
  Index rate;
  Index channels;
  Index samples;  ///< in the span, before any resampling

  double seconds() const { return static_cast<double>(samples) / static_cast<double>(rate); }
  Facts facts() const;
};

/// Makes every check of `read_audio` that needs no decoding of the whole. With `to_read`, channels
/// that differ from the start are judged, unless one is chosen.
AudioFacts audio_facts(const AudioInput& input, const AudioOptions& options, bool to_read = false);

struct WriteOptions {
  Encoding encoding = Encoding::pcm16;
  bool clip = false;  ///< otherwise a sample that the encoding cannot hold is an error
};

/// Writes .wav, .flac, .aiff, .au or .sph, by extension.
void write_audio(const Matrix& audio, const Path& path, const WriteOptions& options);

}  // namespace mess::io
