// The log densities of a mixture's components over a tile of frames, and their soft-max.
#if defined(MESS_KERNELS_DENSITIES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MESS_KERNELS_DENSITIES_INL_H
#undef MESS_KERNELS_DENSITIES_INL_H
#else
#define MESS_KERNELS_DENSITIES_INL_H
#endif

#include "kernels/models/mixture.h"
#include "kernels/models/tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {

HWY_NOINLINE inline void diagonal_densities(const Gaussians& mixture, const FrameBlock& block,
                                            const float* tile, float* HWY_RESTRICT out) {
  const Index stride = block.stride;
  const Index dims = block.dims;
  for (Index k = 0; k < mixture.count; k += component_group) {
    const float* rows = mixture.rows + 2 * k * stride;
    Vector sums[component_group][2];
    MESS_UNROLL
    for (Index g = 0; g < component_group; ++g) {
      sums[g][0] = sums[g][1] = hn::Set(floats, mixture.constants[k + g]);
    }
    for (Index d = 0; d < dims; ++d) {
      const Vector left = hn::Load(floats, tile + d * tile_frames);
      const Vector right = hn::Load(floats, tile + d * tile_frames + lanes);
      MESS_UNROLL
      for (Index g = 0; g < component_group; ++g) {
        const Vector scale = hn::Set(floats, rows[2 * g * stride + d]);
        const Vector offset = hn::Set(floats, rows[(2 * g + 1) * stride + d]);
        const Vector a = hn::MulAdd(left, scale, offset);
        const Vector b = hn::MulAdd(right, scale, offset);
        sums[g][0] = hn::NegMulAdd(a, a, sums[g][0]);
        sums[g][1] = hn::NegMulAdd(b, b, sums[g][1]);
      }
    }
    MESS_UNROLL
    for (Index g = 0; g < component_group; ++g) {
      hn::Store(sums[g][0], floats, out + (k + g) * tile_frames);
      hn::Store(sums[g][1], floats, out + (k + g) * tile_frames + lanes);
    }
  }
}

HWY_NOINLINE inline void full_densities(const Gaussians& mixture, const FrameBlock& block,
                                        const float* tile, float* HWY_RESTRICT out) {
  constexpr Index group = 4;
  for (Index k = 0; k < mixture.count; ++k) {
    const float* scales = mixture.rows + k * (block.dims + 1) * block.stride;
    Vector totals[2] = {hn::Set(floats, mixture.constants[k]),
                        hn::Set(floats, mixture.constants[k])};
    for (Index d = 0; d < block.dims; d += group) {
      Vector z[group][2];
      MESS_UNROLL
      for (Index g = 0; g < group; ++g) {
        z[g][0] = z[g][1] = hn::Set(floats, scales[block.dims * block.stride + d + g]);
      }
      for (Index i = 0; i < std::min(d + group, block.dims); ++i) {
        MESS_UNROLL
        for (Index n = 0; n < 2 * group; ++n) {
          z[n / 2][n % 2] =
              hn::MulAdd(hn::Load(floats, tile + i * tile_frames + n % 2 * lanes),
                         hn::Set(floats, scales[i * block.stride + d + n / 2]), z[n / 2][n % 2]);
        }
      }
      MESS_UNROLL
      for (Index n = 0; n < 2 * group; ++n) {
        totals[n % 2] = hn::NegMulAdd(z[n / 2][n % 2], z[n / 2][n % 2], totals[n % 2]);
      }
    }
    hn::Store(totals[0], floats, out + k * tile_frames);
    hn::Store(totals[1], floats, out + k * tile_frames + lanes);
  }
}

/// out[k * tile_frames + i] = the weighted log density of component k for frame first + i.
HWY_INLINE void tile_densities(const Gaussians& mixture, const FrameBlock& block, Index first,
                               float* tile, float* out) {
  load_tile(block, first, tile);
  (mixture.full ? full_densities : diagonal_densities)(mixture, block, tile, out);
}

/// The largest of `count` vectors that lie `step` floats apart.
HWY_INLINE Vector largest(const float* values, Index count, Index step) {
  const auto at = [&](Index k) HWY_ATTR { return hn::Load(floats, values + k * step); };
  Vector top = at(0);
  Index k = 1;
  for (; k + 4 <= count; k += 4) {
    top = hn::Max(top, hn::Max(hn::Max(at(k), at(k + 1)), hn::Max(at(k + 2), at(k + 3))));
  }
  for (; k < count; ++k) {
    top = hn::Max(top, at(k));
  }
  return top;
}

struct Softmax {
  Vector top;
  Vector sum;  ///< of exp(value - top)
};

HWY_INLINE Vector log_sum(const Softmax& softmax) {
  return hn::Add(softmax.top, hn::Log(floats, softmax.sum));
}

/// Replaces `count` vectors, `step` floats apart, by exp(value - largest).
HWY_INLINE Softmax exponentiate(float* values, Index count, Index step) {
  Softmax result{largest(values, count, step), hn::Zero(floats)};
  for (Index k = 0; k < count; ++k) {
    const Vector share = exp_nonpositive(hn::Sub(hn::Load(floats, values + k * step), result.top));
    hn::Store(share, floats, values + k * step);
    result.sum = hn::Add(result.sum, share);
  }
  return result;
}

}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
