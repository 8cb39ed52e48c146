// What the codebook and mixture kernels share: a block's frames transposed in tiles of two
// vectors, and the sums over the few frames that belong to each cell.
#if defined(MESS_KERNELS_TILES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MESS_KERNELS_TILES_INL_H
#undef MESS_KERNELS_TILES_INL_H
#else
#define MESS_KERNELS_TILES_INL_H
#endif

#include <span>

#include "kernels/lanes-inl.h"
#include "kernels/models/frame_block.h"
#include "memory/buffer.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {

constexpr Index tile_frames = 2 * lanes;

/// tile[d * tile_frames + i] = dimension d of frame first + i.
HWY_INLINE void load_tile(const FrameBlock& block, Index first, float* tile) {
  for (Index half = 0; half < tile_frames; half += lanes) {
    for_each_column(lane_rows(block.rows, block.stride, first + half, block.count),
                    round_up(block.dims, 4), [&](Index d, Vector column) HWY_ATTR {
                      hn::Store(column, floats, tile + d * tile_frames + half);
                    });
  }
}

/// The frames of a block that count towards one cell.
struct Members {
  std::span<const std::uint8_t> frames;  ///< their numbers in the block
  const float* weights;                  ///< for every frame of the block
  float total;                           ///< of the members' weights
};
static_assert(block_frames <= 256);

/// Adds one cell's sums over `Width` vectors of dimensions from `offset` on, held in registers.
template <Index Width>
HWY_INLINE void add_some_moments(const FrameBlock& block, const Members& members, Index cell,
                                 Index offset, const MomentSums& sums) {
  const Index at = cell * block.stride + offset;
  Vector first[Width];
  Vector second[Width];
  MESS_UNROLL
  for (Index v = 0; v < Width; ++v) {
    first[v] = second[v] = hn::Zero(floats);
  }
  for (const std::uint8_t t : members.frames) {
    const Vector w = hn::Set(floats, members.weights[t]);
    const float* x = block.rows + offset + t * block.stride;
    MESS_UNROLL
    for (Index v = 0; v < Width; ++v) {
      // Taken this way round, the frame needs no load of its own.
      const Vector back =
          hn::Sub(hn::Load(floats, sums.origins + at + v * lanes), hn::Load(floats, x + v * lanes));
      const Vector weighted = hn::Mul(back, w);
      first[v] = hn::Sub(first[v], weighted);
      second[v] = hn::MulAdd(weighted, back, second[v]);
    }
  }
  std::array<float, Width * lanes> firsts;
  std::array<float, Width * lanes> seconds;
  MESS_UNROLL
  for (Index v = 0; v < Width; ++v) {
    hn::StoreU(first[v], floats, firsts.data() + v * lanes);
    hn::StoreU(second[v], floats, seconds.data() + v * lanes);
  }
  for (Index d = 0; d < Width * lanes; ++d) {
    sums.first[at + d] += firsts[d];
  }
  for (Index d = 0; d < Width * lanes; ++d) {
    sums.second[at + d] += seconds[d];
  }
}

HWY_INLINE void add_moments(const FrameBlock& block, const Members& members, Index cell,
                            const MomentSums& sums) {
  sums.counts[cell] += members.total;
  for (Index offset = 0; !members.frames.empty() && offset < block.dims; offset += 5 * lanes) {
    switch (divide_up(block.dims - offset, lanes)) {
      case 1: add_some_moments<1>(block, members, cell, offset, sums); break;
      case 2: add_some_moments<2>(block, members, cell, offset, sums); break;
      case 3: add_some_moments<3>(block, members, cell, offset, sums); break;
      case 4: add_some_moments<4>(block, members, cell, offset, sums); break;
      default: add_some_moments<5>(block, members, cell, offset, sums);
    }
  }
}

}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
