#include "kernels/signal/fir.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/signal/fir.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

constexpr Index accumulators = 12;
static_assert(accumulators * lanes <= fir_overrun);

/// `Runs` runs of outputs, `stride` apart. A run's taps are the first run's, `lag` further on.
template <Index Runs, class T>
HWY_INLINE void sum_tile(const T* x, std::span<const Index> offsets, const T* taps, Sharing sharing,
                         T* y, Index room) {
  constexpr Index width = accumulators / Runs;
  const hn::ScalableTag<T> d;
  hn::Vec<decltype(d)> sums[accumulators];
  MESS_UNROLL
  for (auto& sum : sums) {
    sum = hn::Zero(d);
  }
  // The runs start one after another, last first, and end in that order.
  Index k = 0;
  MESS_UNROLL
  for (Index phase = 1 - Runs; phase < Runs; ++phase) {
    const Index end = k + (phase == 0 ? std::ssize(offsets) - 2 * sharing.margin() : sharing.lag);
    for (; k < end; ++k) {
      const T* from = x + offsets[k];
      MESS_UNROLL
      for (Index a = 0; a < accumulators; ++a) {
        if (a / width >= -phase && a / width < Runs - phase) {
          sums[a] = hn::MulAdd(hn::Set(d, taps[k + a / width * sharing.lag - sharing.margin()]),
                               hn::LoadU(d, from + a % width * lanes_of<T>), sums[a]);
        }
      }
    }
  }
  MESS_UNROLL
  for (Index a = 0; a < accumulators; ++a) {
    const Index at = a / width * sharing.stride + a % width * lanes_of<T>;
    store_some(sums[a], d, y + at, room - at);
  }
}

template <class T>
void sum_all(const T* x, std::span<const Index> offsets, const T* taps, Sharing sharing, T* y,
             Index count) {
  constexpr Index tile = accumulators * lanes_of<T>;
  if (sharing.stride == 0) {
    for (Index i = 0; i < count; i += tile) {
      sum_tile<1>(x + i, offsets, taps, sharing, y + i, count - i);
    }
    return;
  }
  // A tile that runs past the stride computes outputs of the next run again, to the same bits.
  for (Index first = 0; first < count; first += fir_sharers * sharing.stride) {
    for (Index i = first; i < std::min(first + sharing.stride, count); i += tile / fir_sharers) {
      sum_tile<fir_sharers>(x + i, offsets, taps, sharing, y + i, count - i);
    }
  }
}

void sum_floats(const float* x, std::span<const Index> offsets, const float* taps, Sharing sharing,
                float* y, Index count) {
  sum_all(x, offsets, taps, sharing, y, count);
}

void sum_doubles(const double* x, std::span<const Index> offsets, const double* taps,
                 Sharing sharing, double* y, Index count) {
  sum_all(x, offsets, taps, sharing, y, count);
}

Sharing choose(Index length, Index step, Index cols, Index element_bytes) {
  const Index run = accumulators / fir_sharers * std::max<Index>(lanes * 4 / element_bytes, 1);
  Sharing best;
  double best_use = 0.6;  // the share of multiplications that are useful, if sharing is to pay
  for (Index rows = 1; rows <= run; ++rows) {
    const Sharing sharing{rows * step, rows * cols};
    const double use =
        static_cast<double>(length) / static_cast<double>(length + sharing.margin()) *
        static_cast<double>(sharing.stride) / static_cast<double>(round_up(sharing.stride, run));
    if (use > best_use) {
      best = sharing;
      best_use = use;
    }
  }
  return best;
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(sum_floats);
HWY_EXPORT(sum_doubles);
HWY_EXPORT(choose);

Sharing best_sharing(Index length, Index step, Index cols, Index element_bytes) {
  return HWY_DYNAMIC_DISPATCH(choose)(length, step, cols, element_bytes);
}

void weighted_sum(const float* x, std::span<const Index> offsets, const float* taps,
                  Sharing sharing, float* y, Index count) {
  HWY_DYNAMIC_DISPATCH(sum_floats)(x, offsets, taps, sharing, y, count);
}

void weighted_sum(const double* x, std::span<const Index> offsets, const double* taps,
                  Sharing sharing, double* y, Index count) {
  HWY_DYNAMIC_DISPATCH(sum_doubles)(x, offsets, taps, sharing, y, count);
}

}  // namespace mess::kernels
#endif
