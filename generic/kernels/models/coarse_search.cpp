#include "kernels/models/coarse_search.h"

#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/models/coarse_search.cpp"
#include <hwy/foreach_target.h>

#include "kernels/models/tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

// Only x86 multiplies twice as many 16-bit integers as floats at a time.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128

class Screen {
 public:
  Screen(const Centroids& centroids, const FrameBlock& block)
      : block_(block),
        count_(centroids.count),
        pairs_(round_up(count_, group), block.stride / 2),
        constants_(round_up(count_, group)),
        tile_(block.stride, tile_frames),
        tile_pairs_(block.stride / 2, tile_frames) {
    const double centroid_norm =
        std::sqrt(2.0 * *std::max_element(centroids.half_norms, centroids.half_norms + count_));
    const double frame_norm = std::max(centroid_norm, largest_norm(block));
    usable_ = centroid_norm > 1e-12 && frame_norm < 1e12;
    if (!usable_) {
      return;
    }
    frame_scale_ = static_cast<float>(longest / frame_norm);
    const auto scale = static_cast<float>(longest / centroid_norm);
    const hn::Rebind<std::int16_t, Ints> narrow;
    auto* rounded = reinterpret_cast<std::int16_t*>(pairs_.data());
    for (Index i = 0; i < count_ * block.stride; i += lanes) {
      const Vector c = hn::Mul(hn::Load(floats, centroids.rows + i), hn::Set(floats, -scale));
      hn::StoreU(hn::DemoteTo(narrow, hn::NearestInt(c)), narrow, rounded + i);
    }
    std::fill(&pairs_[count_ * block.stride / 2],
              &pairs_[round_up(count_, group) * block.stride / 2], 0);
    for (Index k = 0; k < round_up(count_, group); ++k) {
      constants_[k] = k < count_
                          ? static_cast<std::int32_t>(static_cast<double>(centroids.half_norms[k]) *
                                                      scale * frame_scale_)
                          : never;
    }
    // Rounding moves a vector by sqrt(dims) / 2 at most, so each of two costs by that times the
    // two norms. The last factor covers the floats' own rounding.
    const double moved = std::sqrt(static_cast<double>(block.dims)) / 2;
    margin_ = static_cast<std::int32_t>(2 * moved * (2 * longest + moved) * 1.1);
  }

  bool usable() const { return usable_; }

  /// Writes the winners for the tile from frame `first` on, and -1 where the lead is too small.
  void search(Index first, std::int32_t* nearest) {
    load_tile(block_, first, tile_.data());
    const auto rounded = [&](Index at) HWY_ATTR {
      return hn::NearestInt(hn::Mul(hn::Load(floats, &tile_[at]), hn::Set(floats, frame_scale_)));
    };
    for (Index p = 0; p < divide_up(block_.dims, 2); ++p) {
      for (Index at = 0; at < tile_frames; at += lanes) {
        const auto even = hn::And(rounded(2 * p * tile_frames + at), hn::Set(ints, 0xFFFF));
        const auto odd = hn::ShiftLeft<16>(rounded((2 * p + 1) * tile_frames + at));
        hn::Store(hn::Or(even, odd), ints, &tile_pairs_[p * tile_frames + at]);
      }
    }
    // Least cost, second least and winner, in memory so that the registers are free for the sums.
    HWY_ALIGN std::array<std::array<std::int32_t, tile_frames>, 3> best;
    best[0].fill(never);
    best[1].fill(never);
    best[2].fill(0);
    for (Index k = 0; k < count_; k += group) {
      try_group(k, best);
    }
    for (Index i = 0; i < std::min(tile_frames, block_.count - first); ++i) {
      nearest[i] = best[1][i] > best[0][i] + margin_ ? best[2][i] : -1;
    }
  }

 private:
  static constexpr Index group = 4;
  /// The norm of the longest rounded vector. Costs then stay within 1.5 x longest^2 < 2^31.
  static constexpr double longest = 30000;
  static constexpr std::int32_t never = std::numeric_limits<std::int32_t>::max();

  static double largest_norm(const FrameBlock& block) {
    Vector most = hn::Zero(floats);
    for (Index t = 0; t < block.count; ++t) {
      Vector sum = hn::Zero(floats);
      for (Index d = 0; d < block.dims; d += lanes) {
        const Vector x = hn::Load(floats, block.rows + t * block.stride + d);
        sum = hn::MulAdd(x, x, sum);
      }
      most = hn::Max(most, hn::SumOfLanes(floats, sum));
    }
    return std::sqrt(hn::GetLane(most));
  }

  template <class Best>
  HWY_INLINE void try_group(Index first, Best& best) const {
    const hn::Repartition<std::int16_t, Ints> shorts;
    const Index stride = block_.stride / 2;
    const std::int32_t* rows = &pairs_[first * stride];
    hn::Vec<Ints> costs[group][2];
    hn::Vec<Ints> unused = hn::Zero(ints);
    MESS_UNROLL
    for (Index g = 0; g < group; ++g) {
      costs[g][0] = costs[g][1] = hn::Set(ints, constants_[first + g]);
    }
    for (Index p = 0; p < divide_up(block_.dims, 2); ++p) {
      MESS_UNROLL
      for (Index i = 0; i < 2 * group; ++i) {
        const auto c = hn::BitCast(shorts, hn::Set(ints, rows[i / 2 * stride + p]));
        const auto x =
            hn::BitCast(shorts, hn::Load(ints, &tile_pairs_[p * tile_frames + i % 2 * lanes]));
        costs[i / 2][i % 2] =
            hn::ReorderWidenMulAccumulate(ints, c, x, costs[i / 2][i % 2], unused);
      }
    }
    MESS_UNROLL
    for (Index half = 0; half < 2; ++half) {
      auto least = hn::Load(ints, &best[0][half * lanes]);
      auto second = hn::Load(ints, &best[1][half * lanes]);
      auto winner = hn::Load(ints, &best[2][half * lanes]);
      MESS_UNROLL
      for (Index g = 0; g < group; ++g) {
        const auto cost = costs[g][half];
        winner = hn::IfThenElse(hn::Lt(cost, least),
                                hn::Set(ints, static_cast<std::int32_t>(first + g)), winner);
        second = hn::Min(second, hn::Max(cost, least));
        least = hn::Min(least, cost);
      }
      hn::Store(least, ints, &best[0][half * lanes]);
      hn::Store(second, ints, &best[1][half * lanes]);
      hn::Store(winner, ints, &best[2][half * lanes]);
    }
  }

  FrameBlock block_;
  Index count_;
  Buffer<std::int32_t> pairs_;  ///< minus the centroids, two dimensions in each element
  Buffer<std::int32_t> constants_;
  Buffer<float> tile_;
  Buffer<std::int32_t> tile_pairs_;
  bool usable_ = false;
  float frame_scale_ = 0;
  std::int32_t margin_ = 0;
};

bool screen_all(const Centroids& centroids, const FrameBlock& block, std::int32_t* nearest) {
  // Small searches spend more on rounding than they save, and wide ones leave too many close calls.
  if (centroids.count < 64 || block.count < 64 || block.dims < 12 || block.dims > 256) {
    return false;
  }
  Screen screen(centroids, block);
  for (Index t = 0; screen.usable() && t < block.count; t += tile_frames) {
    screen.search(t, nearest + t);
  }
  return screen.usable();
}

#else

bool screen_all(const Centroids& /*centroids*/, const FrameBlock& /*block*/,
                std::int32_t* /*nearest*/) {
  return false;
}

#endif

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(screen_all);

bool screen_centroids(const Centroids& centroids, const FrameBlock& block, std::int32_t* nearest) {
  return HWY_DYNAMIC_DISPATCH(screen_all)(centroids, block, nearest);
}

}  // namespace mess::kernels
#endif
