// Whether speech reaches above the telephone band, whatever the sample rate says.
//
// What up-sampling leaves up there is very weak, or a steady noise, or the mirror image of the band
// below. Speech is none of these. The limits and their origin are in doc/reference/seg.md.
#pragma once

#include "data/matrix.h"

namespace mess::seg {

/// One element, which is 1 or 0.
Matrix wideband(const Matrix& audio);

}  // namespace mess::seg
