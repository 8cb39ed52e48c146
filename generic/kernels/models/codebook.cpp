#include "kernels/models/codebook.h"

#include <limits>
#include <numeric>

#include "kernels/models/coarse_search.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/models/codebook.cpp"
#include <hwy/foreach_target.h>

#include "kernels/models/tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

/// The best centroid so far for each frame of a tile.
struct Leaders {
  Vector costs[2];
  hn::Vec<Ints> numbers[2];
};

/// Tries `Group` centroids from `first` on. The nearest has the least |c|^2 / 2 - c.x.
template <Index Group>
HWY_INLINE void try_centroids(const Centroids& centroids, const FrameBlock& block,
                              const float* tile, Index first, Leaders& best) {
  const float* rows = centroids.rows + first * block.stride;
  Vector costs[Group][2];
  MESS_UNROLL
  for (Index g = 0; g < Group; ++g) {
    costs[g][0] = costs[g][1] = hn::Set(floats, centroids.half_norms[first + g]);
  }
  for (Index d = 0; d < block.dims; ++d) {
    const Vector left = hn::Load(floats, tile + d * tile_frames);
    const Vector right = hn::Load(floats, tile + d * tile_frames + lanes);
    MESS_UNROLL
    for (Index g = 0; g < Group; ++g) {
      const Vector c = hn::Set(floats, rows[g * block.stride + d]);
      costs[g][0] = hn::NegMulAdd(c, left, costs[g][0]);
      costs[g][1] = hn::NegMulAdd(c, right, costs[g][1]);
    }
  }
  MESS_UNROLL
  for (Index g = 0; g < Group; ++g) {
    const auto number = hn::Set(ints, static_cast<std::int32_t>(first + g));
    MESS_UNROLL
    for (Index half = 0; half < 2; ++half) {
      const auto better = hn::RebindMask(ints, hn::Lt(costs[g][half], best.costs[half]));
      best.costs[half] = hn::Min(costs[g][half], best.costs[half]);
      best.numbers[half] = hn::IfThenElse(better, number, best.numbers[half]);
    }
  }
}

void search_floats(const Centroids& centroids, const FrameBlock& block, std::int32_t* nearest) {
  constexpr Index group = 5;
  const Vector worst = hn::Set(floats, std::numeric_limits<float>::max());
  Buffer<float> tile(block.stride, tile_frames);
  for (Index t = 0; t < block.count; t += tile_frames) {
    load_tile(block, t, tile.data());
    Leaders best{{worst, worst}, {hn::Zero(ints), hn::Zero(ints)}};
    Index k = 0;
    for (; k + group <= centroids.count; k += group) {
      try_centroids<group>(centroids, block, tile.data(), k, best);
    }
    for (; k < centroids.count; ++k) {
      try_centroids<1>(centroids, block, tile.data(), k, best);
    }
    store_some(best.numbers[0], ints, nearest + t, block.count - t);
    store_some(best.numbers[1], ints, nearest + std::min(t + lanes, block.count),
               block.count - t - lanes);
  }
}

void find_nearest(const Centroids& centroids, const FrameBlock& block, std::int32_t* nearest) {
  if (!screen_centroids(centroids, block, nearest)) {
    search_floats(centroids, block, nearest);
    return;
  }
  Buffer<float> rows(block.count, block.stride);
  std::array<std::int32_t, block_frames> close_calls;
  Index count = 0;
  for (Index t = 0; t < block.count; ++t) {
    if (nearest[t] < 0) {
      std::copy_n(block.rows + t * block.stride, block.stride, &rows[count * block.stride]);
      close_calls[count++] = static_cast<std::int32_t>(t);
    }
  }
  std::array<std::int32_t, block_frames> winners;
  search_floats(centroids, {rows.data(), count, block.dims, block.stride}, winners.data());
  for (Index i = 0; i < count; ++i) {
    nearest[close_calls[i]] = winners[i];
  }
}

double distances(const FrameBlock& block, const std::int32_t* cells, const float* centroids) {
  double total = 0;
  for (Index t = 0; t < block.count; ++t) {
    Vector sum = hn::Zero(floats);
    for (Index d = 0; d < block.dims; d += lanes) {
      const Vector away = hn::Sub(hn::Load(floats, block.rows + t * block.stride + d),
                                  hn::Load(floats, centroids + cells[t] * block.stride + d));
      sum = hn::MulAdd(away, away, sum);
    }
    total += sum_lanes(floats, sum);
  }
  return total;
}

void add_cells(const FrameBlock& block, const std::int32_t* cells, Index count,
               const MomentSums& sums) {
  // A counting sort by cell, which leaves ends[k] at the end of cell k.
  auto ends = Buffer<std::int32_t>::zeros(count + 1);
  for (Index t = 0; t < block.count; ++t) {
    ++ends[cells[t] + 1];
  }
  std::partial_sum(ends.data(), ends.data() + count, ends.data());
  std::array<std::uint8_t, block_frames> frames;
  for (Index t = 0; t < block.count; ++t) {
    frames[ends[cells[t]]++] = static_cast<std::uint8_t>(t);
  }
  std::array<float, block_frames> ones;
  ones.fill(1);
  for (Index k = 0, first = 0; k < count; first = ends[k++]) {
    const Index size = ends[k] - first;
    add_moments(block,
                {std::span(frames).subspan(first, size), ones.data(), static_cast<float>(size)}, k,
                sums);
  }
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(find_nearest);
HWY_EXPORT(distances);
HWY_EXPORT(add_cells);

double squared_distances(const FrameBlock& block, const std::int32_t* cells,
                         const float* centroids) {
  return HWY_DYNAMIC_DISPATCH(distances)(block, cells, centroids);
}

void nearest_centroids(const Centroids& centroids, const FrameBlock& block, std::int32_t* nearest) {
  HWY_DYNAMIC_DISPATCH(find_nearest)(centroids, block, nearest);
}

void add_to_cells(const FrameBlock& block, const std::int32_t* cells, Index count,
                  const MomentSums& sums) {
  HWY_DYNAMIC_DISPATCH(add_cells)(block, cells, count, sums);
}

}  // namespace mess::kernels
#endif
