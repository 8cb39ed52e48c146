// Recordings that cannot be read in spans, and so are decoded whole and held in memory.
#pragma once

#include "data/matrix.h"
#include "io/audio/decoder.h"

namespace mess::io {

/// A float column for each channel, with its sample rate.
using Clip = Matrices;

Clip decode_whole(Decoder& decoder);

/// One after another, at the lowest of their rates. A clip with fewer channels repeats them.
Clip in_sequence(const std::vector<Clip>& clips);

/// Each audio track of the input gives channels of its own. `refusal` says why libsndfile would not
/// do, for the message if FFmpeg is missing or knows no better.
Clip decode_with_ffmpeg(const AudioInput& input, std::string_view refusal);

/// Channels that end early go on in silence.
std::unique_ptr<Decoder> open_clip(const AudioInput& input, const Clip& clip);

}  // namespace mess::io
