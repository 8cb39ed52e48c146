// The E-step in pieces that other processes can take. Each shard is a subtree of the sum in
// `collect`, so their statistics add up to the very bits of the whole's.
#pragma once

#include <vector>

#include "gmm/trainer.h"

namespace mess::gmm {

/// Consecutive runs of the frames, no more than `most`.
std::vector<Matrices> cut_shards(const Frames& data, Index most);

/// What `collect` gives for the data, from what `gather` gave for each of its shards.
Statistics add_shards(const std::vector<Trainer>& shards);

}  // namespace mess::gmm
