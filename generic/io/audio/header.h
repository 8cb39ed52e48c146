// What an audio file's header promises. libsndfile fits that to the file's size without a word, so
// a truncated file shows only here.
#pragma once

#include <optional>

#include "io/audio/decoder.h"

namespace mess::io {

/// Where the audio lies, in bytes.
struct Extent {
  Index offset;
  Index size;
  bool is_streamed;  ///< the header gave no true size, so it runs to the end
};

/// Of any format whose header tells it. Fails if the file ends before it, or has audio beyond it.
std::optional<Extent> audio_extent(const AudioInput& input);

/// The samples of a WAV file in 16-bit PCM or mu-law.
std::optional<SampleLayout> plain_wav(const AudioInput& input);

Index number_at(const AudioInput& input, Index offset, Index count, bool big_endian,
                unsigned bits_each = 8);

/// Of the ID3 or APE tag that starts there, or 0.
Index tag_length(const AudioInput& input, Index at);

/// Whether the file has only tags, padding or a few stray bytes from there on.
bool is_trailer(const AudioInput& input, Index at);

}  // namespace mess::io
