#include "kernels/network.h"

#include <bit>

#include "base/pool.h"
#include "kernels/transpose.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/network.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

/// Calls order(i, j), with i < j, for each comparison that sorting `length` elements takes.
template <class Order>
HWY_INLINE void for_each_exchange(Index length, const Order& order) {
  const auto half = static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(length)) / 2);
  for (Index p = half; p > 0; p /= 2) {
    for (Index q = half, r = 0, gap = p; gap > 0; gap = q - p, q /= 2, r = p) {
      // The positions whose bit p is r.
      for (Index k = 0, i = r; i + gap < length; ++k, i = k + (k & -p) + r) {
        order(i, i + gap);
      }
    }
  }
}

template <class T>
void sort_abreast(const Sorting<T>& s) {
  const hn::ScalableTag<T> d;
  constexpr Index n = lanes_of<T>;
  auto room = Buffer<T>::zeros(s.positions ? 2 * s.length : s.length, n);
  T* const keys = room.data();
  T* const places = keys + s.length * n;
  const auto orient = [&]() HWY_ATTR {
    for (Index i = 0; i < s.length; ++i) {
      const auto key = hn::Load(d, keys + i * n);
      hn::Store(s.decreasing ? hn::Sub(hn::Zero(d), key) : hn::Add(hn::Zero(d), key), d,
                keys + i * n);
    }
  };
  const auto by_key = [=](Index i, Index j) HWY_ATTR {
    const auto a = hn::Load(d, keys + i * n);
    const auto b = hn::Load(d, keys + j * n);
    hn::Store(hn::Min(a, b), d, keys + i * n);
    hn::Store(hn::Max(a, b), d, keys + j * n);
  };
  const auto by_key_and_place = [=](Index i, Index j) HWY_ATTR {
    const auto a = hn::Load(d, keys + i * n);
    const auto b = hn::Load(d, keys + j * n);
    const auto from_a = hn::Load(d, places + i * n);
    const auto from_b = hn::Load(d, places + j * n);
    const auto swap = hn::Or(hn::Gt(a, b), hn::And(hn::Eq(a, b), hn::Gt(from_a, from_b)));
    by_key(i, j);
    hn::Store(hn::IfThenElse(swap, from_b, from_a), d, places + i * n);
    hn::Store(hn::IfThenElse(swap, from_a, from_b), d, places + j * n);
  };
  for (Index first = 0; first < s.count; first += n) {
    const Index used = std::min(n, s.count - first);
    transpose(Transposal<T>{s.lines + first * s.length, used, s.length, s.length, keys, n});
    orient();
    if (s.positions) {
      for (Index i = 0; i < s.length; ++i) {
        hn::Store(hn::Set(d, static_cast<T>(i)), d, places + i * n);
      }
      for_each_exchange(s.length, by_key_and_place);
    } else {
      for_each_exchange(s.length, by_key);
      orient();
    }
    transpose(Transposal<T>{s.positions ? places : keys, s.length, used, n,
                            s.out + first * s.length, s.length});
  }
}

void sort_floats(const Sorting<float>& sorting) { sort_abreast(sorting); }
void sort_doubles(const Sorting<double>& sorting) { sort_abreast(sorting); }

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(sort_floats);
HWY_EXPORT(sort_doubles);

void sort_short_lines(const Sorting<float>& sorting) { HWY_DYNAMIC_DISPATCH(sort_floats)(sorting); }
void sort_short_lines(const Sorting<double>& sorting) {
  HWY_DYNAMIC_DISPATCH(sort_doubles)(sorting);
}

}  // namespace mess::kernels
#endif
