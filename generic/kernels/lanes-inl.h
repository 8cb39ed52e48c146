// Vector helpers for the kernel files, compiled once for each target. Most kernels give every lane
// a frame of its own: nothing then crosses lanes, and a frame's result cannot depend on the others.
#if defined(MESS_KERNELS_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MESS_KERNELS_LANES_INL_H
#undef MESS_KERNELS_LANES_INL_H
#else
#define MESS_KERNELS_LANES_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/index.h"

// Loops over registers must be unrolled for their arrays to stay in registers.
#ifndef MESS_UNROLL
#define MESS_UNROLL _Pragma("GCC unroll 16")
#endif

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
constexpr Index lanes_of = hn::MaxLanes(hn::ScalableTag<T>());

using Floats = hn::ScalableTag<float>;
using Ints = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
constexpr Floats floats;
constexpr Ints ints;
constexpr Index lanes = lanes_of<float>;

template <class D>
HWY_INLINE hn::TFromD<D> sum_lanes(D d, hn::Vec<D> v) {
  return hn::GetLane(hn::SumOfLanes(d, v));
}

/// Min and Max that pass on a NaN in either operand.
template <class V>
HWY_INLINE V lesser(V a, V b) {
  return hn::IfThenElse(hn::Or(hn::Lt(a, b), hn::IsNaN(a)), a, b);
}
template <class V>
HWY_INLINE V greater(V a, V b) {
  return hn::IfThenElse(hn::Or(hn::Gt(a, b), hn::IsNaN(a)), a, b);
}

/// A whole vector, from elements that may be floats where its lanes are doubles.
template <class D, class T>
HWY_INLINE hn::Vec<D> load_as(D d, const T* from) {
  if constexpr (std::is_same_v<T, hn::TFromD<D>>) {
    return hn::LoadU(d, from);
  } else {
    return hn::PromoteTo(d, hn::LoadU(hn::Rebind<T, D>(), from));
  }
}

/// Stores the first `count` lanes, or all if there are no more than that.
template <class D>
HWY_INLINE void store_some(hn::Vec<D> v, D d, hn::TFromD<D>* to, Index count) {
  constexpr Index width = hn::MaxLanes(D());
  if (count >= width) {
    hn::StoreU(v, d, to);
  } else if constexpr (width > 1) {
    const hn::Half<D> half;
    auto rest = hn::LowerHalf(half, v);
    if (count >= width / 2) {
      hn::StoreU(rest, half, to);
      rest = UpperHalf(half, v);  // unqualified, since a target of one lane lacks it
      to += width / 2;
      count -= width / 2;
    }
    store_some(rest, half, to, count);
  }
}

/// Loads `count` lanes and zeros after them, touching no memory beyond.
template <class D>
HWY_INLINE hn::Vec<D> load_some(D d, const hn::TFromD<D>* from, Index count) {
  constexpr Index width = hn::MaxLanes(D());
  if (count >= width) {
    return hn::LoadU(d, from);
  }
  if constexpr (width > 1) {
    const hn::Half<D> half;
    const Index whole = count >= width / 2 ? width / 2 : 0;
    const auto rest = load_some(half, from + whole, count - whole);
    return whole > 0 ? Combine(d, rest, hn::LoadU(half, from)) : Combine(d, hn::Zero(half), rest);
  } else {
    return hn::Zero(d);
  }
}

/// x 2^n, where `shifted` is n + 1.5 * 2^23 and the result is a normal number.
HWY_INLINE Vector scaled_by_power(Vector x, Vector shifted) {
  const auto exponent = hn::ShiftLeft<23>(hn::BitCast(ints, shifted));
  return hn::BitCast(floats, hn::Add(hn::BitCast(ints, x), exponent));
}

/// exp(x) for x <= 0, to 3e-7 relative plus the rounding of x. Never below 1e-26, which keeps
/// denormals, and their slow arithmetic, out of the sums that follow.
HWY_INLINE Vector exp_nonpositive(Vector x) {
  const Vector rounder = hn::Set(floats, 12582912.0F);  // 1.5 * 2^23
  const Vector log2_e = hn::Set(floats, 1.44269504F);
  const Vector bounded = hn::Max(x, hn::Set(floats, -59.0F));
  const Vector shifted = hn::MulAdd(bounded, log2_e, rounder);
  const Vector f = hn::MulAdd(bounded, log2_e, hn::Sub(rounder, shifted));
  // 2^f on [-1/2, 1/2] by least squares, in pairs of terms, which shortens the chain of waits.
  const auto pair = [&](float slope, float level) HWY_ATTR {
    return hn::MulAdd(f, hn::Set(floats, slope), hn::Set(floats, level));
  };
  const Vector f2 = hn::Mul(f, f);
  const Vector p = hn::MulAdd(
      hn::MulAdd(pair(1.32186725e-3F, 9.67169794e-3F), f2, pair(5.55089295e-2F, 2.40222380e-1F)),
      f2, pair(6.93146856e-1F, 1.0F));
  return scaled_by_power(p, shifted);
}

/// One row for each lane.
using LaneRows = std::array<const float*, lanes>;

/// Rows `first`, `first + 1`, ... of `count`; lanes past the end repeat the last row.
HWY_INLINE LaneRows lane_rows(const float* rows, Index stride, Index first, Index count) {
  LaneRows result;
  for (Index lane = 0; lane < lanes; ++lane) {
    result[lane] = rows + std::min(first + lane, count - 1) * stride;
  }
  return result;
}

#if HWY_TARGET != HWY_SCALAR
/// Four columns of every fourth row, one row in each 128-bit block.
template <class D>
HWY_INLINE hn::Vec<D> load_quads(D d, const float* const* rows, Index column) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    return hn::LoadU(d, rows[0] + column);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_quads(half, rows + hn::MaxLanes(half), column),
                       load_quads(half, rows, column));
  }
}
#endif

/// Transposes: calls visit(c, the vector of every row's column c) for c = 0 ... count - 1.
template <class Visit>
HWY_INLINE void for_each_column(const LaneRows& rows, Index count, const Visit& visit) {
  Index c = 0;
#if HWY_TARGET != HWY_SCALAR
  for (; c + 4 <= count; c += 4) {
    const Vector r0 = load_quads(floats, rows.data(), c);
    const Vector r1 = load_quads(floats, rows.data() + 1, c);
    const Vector r2 = load_quads(floats, rows.data() + 2, c);
    const Vector r3 = load_quads(floats, rows.data() + 3, c);
    const Vector low02 = hn::InterleaveLower(floats, r0, r2);
    const Vector low13 = hn::InterleaveLower(floats, r1, r3);
    const Vector high02 = hn::InterleaveUpper(floats, r0, r2);
    const Vector high13 = hn::InterleaveUpper(floats, r1, r3);
    visit(c, hn::InterleaveLower(floats, low02, low13));
    visit(c + 1, hn::InterleaveUpper(floats, low02, low13));
    visit(c + 2, hn::InterleaveLower(floats, high02, high13));
    visit(c + 3, hn::InterleaveUpper(floats, high02, high13));
  }
#endif
  for (; c < count; ++c) {
    std::array<float, lanes> column;
    for (Index lane = 0; lane < lanes; ++lane) {
      column[lane] = rows[lane][c];
    }
    visit(c, hn::LoadU(floats, column.data()));
  }
}

}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
