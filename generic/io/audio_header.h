// What an audio file's header promises. libsndfile fits that to the file's size without a word, so
// a truncated file shows only here.
#pragma once

#include <optional>

#include "io/audio_decoder.h"

namespace mess::io {

/// Where the audio lies, in bytes.
struct Extent {
  Index offset;
  Index size;
  bool is_streamed;  ///< the header gave no true size, so it runs to the end
};

/// Of any format whose header tells it. Fails if the file ends before it.
std::optional<Extent> audio_extent(const AudioInput& input);

/// The samples of a WAV file in 16-bit PCM or mu-law.
std::optional<SampleLayout> plain_wav(const AudioInput& input);

/// Whether an MP3 file gives its length, which is otherwise an estimate.
bool mp3_gives_length(const AudioInput& input);

}  // namespace mess::io
