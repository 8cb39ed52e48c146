// Changing the sample rate of audio, through libsoxr.
#pragma once

#include "data/matrix.h"

namespace mess::dsp {

/// The audio at another rate, with linear phase and no delay; unchanged if it has that rate.
Matrix resample(const Matrix& audio, double rate);

}  // namespace mess::dsp
