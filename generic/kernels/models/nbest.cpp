#include "kernels/models/nbest.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/models/nbest.cpp"
#include <hwy/foreach_target.h>

#include "kernels/models/densities-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

constexpr float lowest = std::numeric_limits<float>::lowest();

/// The n largest values seen in each lane, in falling order, each with its number.
class Ranking {
 public:
  explicit Ranking(Index n) : n_(n), values_(n, lanes), numbers_(n, lanes) {}

  void clear() {
    std::fill_n(values_.data(), n_ * lanes, lowest);
    std::fill_n(numbers_.data(), n_ * lanes, 0);
  }

  void insert(Vector value, Index label) {
    auto number = hn::Set(ints, static_cast<std::int32_t>(label));
    float* values = values_.data();
    std::int32_t* numbers = numbers_.data();
    const Vector newcomer = value;
    for (Index at = 0, end = n_ * lanes; at < end; at += lanes) {
      const Vector held = hn::Load(floats, values + at);
      const auto held_number = hn::Load(ints, numbers + at);
      const auto moves = hn::RebindMask(ints, hn::Gt(newcomer, held));
      hn::Store(hn::Max(value, held), floats, values + at);
      hn::Store(hn::IfThenElse(moves, number, held_number), ints, numbers + at);
      value = hn::Min(value, held);
      number = hn::IfThenElse(moves, held_number, number);
    }
  }

  Vector last() const { return hn::Load(floats, &values_[(n_ - 1) * lanes]); }
  const std::int32_t* numbers(Index rank) const { return &numbers_[rank * lanes]; }

 private:
  Index n_;
  Buffer<float> values_;
  Buffer<std::int32_t> numbers_;
};

/// Ranks `count` vectors of densities. The maxima of a few groups bound the n-th best from below,
/// so only the components that reach that bound in some lane need to be inserted.
HWY_INLINE void rank(const float* densities, Index count, Index n, Ranking& ranking,
                     std::int32_t* candidates) {
  const Index groups = std::min(count, 3 * n + 1);
  ranking.clear();
  for (Index g = 0; g < groups; ++g) {
    ranking.insert(
        largest(densities + g * tile_frames, divide_up(count - g, groups), groups * tile_frames),
        g);
  }
  const Vector bound = ranking.last();
  Index found = 0;
  for (Index k = 0; k < count; ++k) {
    candidates[found] = static_cast<std::int32_t>(k);
    found +=
        hn::AllFalse(floats, hn::Ge(hn::Load(floats, densities + k * tile_frames), bound)) ? 0 : 1;
  }
  ranking.clear();
  for (Index i = 0; i < found; ++i) {
    ranking.insert(hn::Load(floats, densities + candidates[i] * tile_frames), candidates[i]);
  }
}

void find_best(const Gaussians& mixture, const FrameBlock& block, Index n, std::int32_t* best) {
  Buffer<float> tile(block.stride, tile_frames);
  Buffer<float> densities(round_up(mixture.count, component_group), tile_frames);
  Buffer<std::int32_t> candidates(mixture.count);
  Ranking ranking(n);
  for (Index t = 0; t < block.count; t += tile_frames) {
    tile_densities(mixture, block, t, tile.data(), densities.data());
    for (Index at = t; at < std::min(t + tile_frames, block.count); at += lanes) {
      rank(densities.data() + (at - t), mixture.count, n, ranking, candidates.data());
      for (Index j = 0; j < n; ++j) {
        std::copy_n(ranking.numbers(j), lanes, best + j * block_frames + at);
      }
    }
  }
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(find_best);

void best_components(const Gaussians& mixture, const FrameBlock& block, Index n,
                     std::int32_t* best) {
  HWY_DYNAMIC_DISPATCH(find_best)(mixture, block, n, best);
}

}  // namespace mess::kernels
#endif
