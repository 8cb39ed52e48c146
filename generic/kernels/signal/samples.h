// Stored samples to floats in +-1, exactly.
#pragma once

#include <cstdint>

#include "base/index.h"

namespace mess::kernels {

void widen_pcm16(const std::int16_t* coded, Index count, float* to);

/// G.711: the complement of a code is a sign, a segment e and a step m, for a 16-bit magnitude of
/// (8 m + 132) 2^e - 132.
void expand_ulaw(const std::uint8_t* coded, Index count, float* to);

}  // namespace mess::kernels
