// The few components that matter for each frame.
#pragma once

#include <cstdint>

#include "kernels/models/mixture.h"

namespace mess::kernels {

/// best[j * block_frames + t] = the component that ranks j-th for frame t, for j below `n`.
void best_components(const Gaussians& mixture, const FrameBlock& block, Index n,
                     std::int32_t* best);

}  // namespace mess::kernels
