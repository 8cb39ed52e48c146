// A quick search for the nearest centroid, on frames and centroids rounded to 16 bits. Where the
// winner's lead exceeds all that rounding could do, the search on floats finds the same one.
#pragma once

#include "kernels/models/codebook.h"

namespace mess::kernels {

/// Writes each frame's nearest centroid, or -1 if the lead is too small to tell. Returns false, and
/// writes nothing, where this would be no quicker than floats.
bool screen_centroids(const Centroids& centroids, const FrameBlock& block, std::int32_t* nearest);

}  // namespace mess::kernels
