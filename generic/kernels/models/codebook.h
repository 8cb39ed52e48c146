// The nearest centroid of each frame, and the sums that move the centroids.
#pragma once

#include <cstdint>

#include "kernels/models/frame_block.h"

namespace mess::kernels {

/// Centred like the frames, in rows of the block's stride.
struct Centroids {
  Index count;
  const float* rows;
  const float* half_norms;  ///< |c|^2 / 2
};

/// Writes the number of each frame's nearest centroid; the lowest wins a tie. Distances are
/// compared to about 1e-7 of the centred frame's squared norm.
void nearest_centroids(const Centroids& centroids, const FrameBlock& block, std::int32_t* nearest);

/// The sum of the frames' squared distances to their cells' centroids.
double squared_distances(const FrameBlock& block, const std::int32_t* cells,
                         const float* centroids);

/// Adds each frame to the sums of its cell, one of `count`.
void add_to_cells(const FrameBlock& block, const std::int32_t* cells, Index count,
                  const MomentSums& sums);

}  // namespace mess::kernels
