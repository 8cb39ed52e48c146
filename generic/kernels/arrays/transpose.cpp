#include "kernels/arrays/transpose.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/arrays/transpose.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

/// Vectors of 128 bits keep up with the caches, and leave few matrices too narrow for them.
template <class T>
using Square = hn::CappedTag<T, 16 / sizeof(T)>;

/// A square with a vector for each row. Riffling its rows, once for each halving, turns it.
template <class D, class T>
HWY_INLINE void turn_square(D d, const Transposal<T>& t, Index top, Index left) {
  constexpr Index n = hn::MaxLanes(D());
  std::array<hn::Vec<D>, n> v{};  // without the braces, GCC writes a constructor that lacks NEON
  MESS_UNROLL
  for (Index i = 0; i < n; ++i) {
    v[i] = hn::LoadU(d, t.x + (top + i) * t.stride + left);
  }
  if constexpr (n > 1) {
    MESS_UNROLL
    for (Index done = 1; done < n; done *= 2) {
      const std::array<hn::Vec<D>, n> old = v;
      MESS_UNROLL
      for (Index i = 0; i < n / 2; ++i) {
        v[2 * i] = InterleaveLower(d, old[i], old[i + n / 2]);
        v[2 * i + 1] = InterleaveUpper(d, old[i], old[i + n / 2]);
      }
    }
  }
  MESS_UNROLL
  for (Index i = 0; i < n; ++i) {
    hn::StoreU(v[i], d, t.out + (left + i) * t.out_stride + top);
  }
}

/// The last square of a side steps back, over what is done already.
template <class D, class T>
HWY_INLINE void turn_squares(D d, const Transposal<T> t) {
  constexpr Index n = hn::MaxLanes(D());
  constexpr Index strip = 64 / sizeof(T);  // rows read together, so that writes fill cache lines
  constexpr Index panel = 64;              // rows of `out` that are being written at a time
  for (Index first = 0; first < t.cols; first += panel) {
    for (Index top = 0; top < t.rows; top += strip) {
      for (Index c = first; c < std::min(first + panel, t.cols); c += n) {
        const Index left = std::min(c, t.cols - n);
        if (top + strip <= t.rows) {
          MESS_UNROLL
          for (Index r = 0; r < strip; r += n) {
            turn_square(d, t, top + r, left);
          }
          continue;
        }
        for (Index r = top; r < t.rows; r += n) {
          turn_square(d, t, std::min(r, t.rows - n), left);
        }
      }
    }
  }
}

template <class T>
void turn(const Transposal<T>& t) {
  if (std::min(t.rows, t.cols) >= Index{hn::MaxLanes(Square<T>())}) {
    turn_squares(Square<T>(), t);
  } else {
    turn_squares(hn::CappedTag<T, 1>(), t);
  }
}

void turn_floats(const Transposal<float>& t) { turn(t); }
void turn_doubles(const Transposal<double>& t) { turn(t); }

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(turn_floats);
HWY_EXPORT(turn_doubles);

void transpose(const Transposal<float>& transposal) {
  HWY_DYNAMIC_DISPATCH(turn_floats)(transposal);
}
void transpose(const Transposal<double>& transposal) {
  HWY_DYNAMIC_DISPATCH(turn_doubles)(transposal);
}

}  // namespace mess::kernels
#endif
