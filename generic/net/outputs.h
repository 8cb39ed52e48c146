// What networks have given, for the whole process. A pass costs far more than a checksum of its
// input, and calibration, sweeps and comparisons meet the same frames again and again.
#pragma once

#include <functional>

#include "data/matrix.h"

namespace mess::net {

/// What `run` gave for that network and these very frames, or else what it gives now.
Matrix remembered_output(std::size_t network, const Matrix& frames,
                         const std::function<Matrix()>& run);

/// The number of passes that have been `computed`, and of those that were `remembered`.
Facts output_counts();

}  // namespace mess::net
