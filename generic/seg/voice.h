// Telling a voice from other sounds that start and stop, all of which the energy detector passes.
//
// Each second is judged by the eight seconds around it. In speech the pitch glides and stays under
// 400 Hz, harmonics do not last from one syllable to the next, and the spectral envelope changes at
// the rate of syllables. Music holds its notes, most animals are higher, and machines, clicks and
// weather have one envelope or no pitch.
#pragma once

#include "dsp/framing.h"

namespace mess::seg {

/// A float column of 0 and 1 at the frame rate. Pauses within speech are 1.
Matrix voice(const Matrix& audio, const dsp::FrameOptions& options);

}  // namespace mess::seg
