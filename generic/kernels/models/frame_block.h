// The layout in which the modelling kernels take frames and give back statistics.
#pragma once

#include "base/index.h"

namespace mess::kernels {

/// The most frames in a block; single-precision sums never run over more.
constexpr Index block_frames = 256;

/// Rows are padded with zeros to a whole number of the widest vectors.
constexpr Index padded_width(Index dims) { return round_up(dims, 16); }

/// Between 1 and `block_frames` centred frames, in aligned rows of `stride` floats.
struct FrameBlock {
  const float* rows;
  Index count;
  Index dims;
  Index stride;
};

/// For each cell k, with the block's stride: the sums of w, w (x - origin) and w (x - origin)^2.
/// Under full covariances the last is an outer product, and takes a row for each dimension.
struct MomentSums {
  const float* origins;
  double* counts;
  double* first;
  double* second;
};

}  // namespace mess::kernels
