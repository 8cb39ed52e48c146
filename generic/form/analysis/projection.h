// The coefficients of Vergin, O'Shaughnessy and Dumouchel (Eq. 17-20): a log spectrum projected on
// half-periods of a cosine, laid end to end between frequencies that gamma warps.
#pragma once

#include "data/matrix.h"

namespace mess::form {

struct ProjectionOptions {
  double gamma = 700;  ///< Hz; 700 is the mel scale, and more is closer to linear
  Index count = 15;    ///< M
  double high = 4000;  ///< the last position P(m, m), in Hz
  double rate = 8000;  ///< of the audio
};

/// W of Eq. 19: a row for each bin from 0 Hz to half the rate, and a column for each m. Piece l has
/// the bins above P(m, l) and up to P(m, l + 1), where P(m, l) = gamma ((1 + high / gamma)^(l / m)
/// - 1).
Matrix projection_basis(Index bins, const ProjectionOptions& options);

/// Eq. 20 with beta = 1 / K, from natural logs of power. Keeps the element type and the rate.
Matrix project(const Matrix& spectrum, const ProjectionOptions& options);

}  // namespace mess::form
