// The lossless coding inside the LDC's SPHERE files (T. Robinson, "Shorten: simple lossless and
// near-lossless waveform compression", 1994): 16-bit PCM or mu-law, in versions 1 to 3.
//
// A stream is a header and then commands, all in Rice codes. The channels take turns to send a
// block, as the residual of a predictor; other commands change the block size or the shift.
#pragma once

#include "io/audio/decoder.h"

namespace mess::io {

/// The stream starts at the layout's offset, and must agree with its channels and coding.
std::unique_ptr<Decoder> open_shorten(const AudioInput& input, const SampleLayout& layout);

}  // namespace mess::io
