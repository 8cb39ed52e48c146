// Length normalisation.
#pragma once

#include "data/matrix.h"

namespace mess::lda {

/// Each row scaled to unit length; a row of zeros stays. Keeps the element type and the rate.
Matrix normalise_lengths(const Matrix& x);

}  // namespace mess::lda
