#include "kernels/models/mixture.h"

#include "kernels/arrays/product.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/models/mixture.cpp"
#include <hwy/foreach_target.h>

#include "kernels/marks-inl.h"
#include "kernels/models/densities-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

/// Like `add_moments`, with outer products in place of squares.
void add_full_moments(const FrameBlock& block, const Members& members, Index k,
                      const MomentSums& sums) {
  const Index stride = block.stride;
  const Index count = std::ssize(members.frames);
  Buffer<float> away(count, stride);
  Buffer<float> weighted(count, stride);
  for (Index i = 0; i < count; ++i) {
    const Index t = members.frames[i];
    for (Index d = 0; d < stride; ++d) {
      away[i * stride + d] = block.rows[t * stride + d] - sums.origins[k * stride + d];
      weighted[i * stride + d] = members.weights[t] * away[i * stride + d];
      sums.first[k * stride + d] += weighted[i * stride + d];
    }
    sums.counts[k] += members.weights[t];
  }
  Buffer<float> products(block.dims, stride);
  multiply(Product<float>{block.dims, count, stride, weighted.data(), 1, stride, away.data(),
                          products.data()});
  for (Index i = 0; i < block.dims * stride; ++i) {
    sums.second[k * block.dims * stride + i] += products[i];
  }
}

/// Adds each frame to the components whose posterior, share x normaliser, is worth adding.
HWY_NOINLINE void add_posteriors(const Gaussians& mixture, const FrameBlock& block,
                                 const float* shares, Index tile_size, const float* normalisers,
                                 const MomentSums& sums) {
  std::array<std::uint8_t, block_frames + 8> frames;
  std::array<float, block_frames> weights;
  for (Index k = 0; k < mixture.count; ++k) {
    Index count = 0;
    Vector totals[2] = {hn::Zero(floats), hn::Zero(floats)};
    const float* share = shares + k * tile_frames;
    for (Index t = 0; t < block.count; t += tile_frames, share += tile_size) {
      MESS_UNROLL
      for (Index half = 0; half < 2; ++half) {
        const Index at = t + half * lanes;
        const Vector posterior =
            hn::Mul(hn::Load(floats, share + half * lanes), hn::LoadU(floats, normalisers + at));
        const auto kept = hn::Gt(posterior, hn::Set(floats, least_posterior));
        hn::StoreU(posterior, floats, &weights[at]);
        totals[half] = hn::Add(totals[half], hn::IfThenElseZero(kept, posterior));
        count += list_lanes(floats, kept, at, &frames[count]);
      }
    }
    const Members members{std::span(frames).first(count), weights.data(),
                          sum_lanes(floats, hn::Add(totals[0], totals[1]))};
    if (!mixture.full) {
      add_moments(block, members, k, sums);
    } else if (count > 0) {
      add_full_moments(block, members, k, sums);
    }
  }
}

void likelihoods(const Gaussians& mixture, const FrameBlock& block, float* log_likelihoods,
                 const MomentSums* sums, float* posteriors) {
  // A spare row keeps the tiles from falling on the same cache sets.
  const Index tile_size = (round_up(mixture.count, component_group) + 1) * tile_frames;
  Buffer<float> tile(block.stride, tile_frames);
  Buffer<float> shares(sums != nullptr ? divide_up(block.count, tile_frames) : 1, tile_size);
  std::array<float, block_frames> normalisers{};  // zero past the last frame
  for (Index t = 0; t < block.count; t += tile_frames) {
    float* densities = shares.data() + (sums != nullptr ? t / tile_frames * tile_size : 0);
    tile_densities(mixture, block, t, tile.data(), densities);
    for (Index at = t; at < std::min(t + tile_frames, block.count); at += lanes) {
      const Softmax softmax = exponentiate(densities + (at - t), mixture.count, tile_frames);
      store_some(log_sum(softmax), floats, log_likelihoods + at, block.count - at);
      store_some(hn::Div(hn::Set(floats, 1.0F), softmax.sum), floats, &normalisers[at],
                 block.count - at);
    }
    for (Index at = t; posteriors != nullptr && at < std::min(t + tile_frames, block.count); ++at) {
      for (Index k = 0; k < mixture.count; ++k) {
        posteriors[at * mixture.count + k] = densities[k * tile_frames + at - t] * normalisers[at];
      }
    }
  }
  if (sums != nullptr) {
    add_posteriors(mixture, block, shares.data(), tile_size, normalisers.data(), *sums);
  }
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(likelihoods);

void mixture_likelihoods(const Gaussians& mixture, const FrameBlock& block, float* log_likelihoods,
                         const MomentSums* sums) {
  HWY_DYNAMIC_DISPATCH(likelihoods)(mixture, block, log_likelihoods, sums, nullptr);
}

void mixture_posteriors(const Gaussians& mixture, const FrameBlock& block, float* log_likelihoods,
                        float* posteriors) {
  HWY_DYNAMIC_DISPATCH(likelihoods)(mixture, block, log_likelihoods, nullptr, posteriors);
}

}  // namespace mess::kernels
#endif
