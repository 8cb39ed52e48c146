// Cosine scoring, in single precision.
#pragma once

#include "data/matrix.h"

namespace mess::lda {

/// The cosine between each row of a (a row of the result) and each of b; 0 for a row of zeros.
Matrix cosines(const Matrices& a, const Matrices& b);

}  // namespace mess::lda
