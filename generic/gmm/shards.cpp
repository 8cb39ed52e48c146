#include "gmm/shards.h"

#include <algorithm>
#include <bit>
#include <map>

#include "mx/arrays/slice.h"
#include "threads/parallel.h"

namespace mess::gmm {
namespace {

/// The sizes of the largest subtrees of at most `limit` frames. Adding two walks up the tree.
struct Subtrees {
  Subtrees& operator+=(const Subtrees& right) {
    if (sizes.size() == 1 && right.sizes.size() == 1 && sizes[0] + right.sizes[0] <= limit) {
      sizes[0] += right.sizes[0];
    } else {
      sizes.insert(sizes.end(), right.sizes.begin(), right.sizes.end());
    }
    return *this;
  }

  Index limit;
  std::vector<Index> sizes;
};

/// A leaf of the tree holds the sums of the shard that starts there, or none.
struct ShardSums {
  ShardSums& operator+=(const ShardSums& right) {
    if (right.sums) {
      sums.value() += *right.sums;
    }
    return *this;
  }

  std::optional<Statistics> sums;
};

}  // namespace

std::vector<Matrices> cut_shards(const Frames& data, Index most) {
  require_within(static_cast<double>(most), 1, 1e6, "the number of shards");
  data.require_some();
  const auto branches = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(most)));
  const Index limit = round_up(divide_up(data.count(), branches), frames_per_task);
  const Subtrees subtrees =
      parallel_sum(data.count(), frames_per_task, [&](Index /*first*/, Index count) {
        return Subtrees{limit, {count}};
      });

  std::vector<Matrices> shards;
  auto x = data.utterances().begin();
  Index used = 0;
  for (Index wanted : subtrees.sizes) {
    Matrices& shard = shards.emplace_back();
    while (wanted > 0) {
      const Index rows = std::min(wanted, x->rows() - used);
      if (rows > 0) {
        shard.push_back(
            rows == x->rows() ? *x : mx::slice(*x, {.rows = text(used, ":", used + rows - 1)}));
      }
      wanted -= rows;
      used += rows;
      if (used == x->rows()) {
        ++x;
        used = 0;
      }
    }
  }
  return shards;
}

Statistics add_shards(const std::vector<Trainer>& shards) {
  require(!shards.empty(), Fault::empty, "there is nothing to add up");
  std::map<Index, const Statistics*> starting_at;
  Index frames = 0;
  for (const Trainer& shard : shards) {
    require(frames % frames_per_task == 0, Fault::value, "the statistics are not those of shards");
    starting_at[frames] = &shard.statistics();
    frames += static_cast<Index>(shard.statistics().likelihood.frames);
  }
  const auto leaf = [&](Index first, Index /*count*/) {
    const auto found = starting_at.find(first);
    return found == starting_at.end() ? ShardSums() : ShardSums{*found->second};
  };
  return parallel_sum(frames, frames_per_task, leaf).sums.value();
}

}  // namespace mess::gmm
