#include "kernels/signal/window_ranks.h"

#include "base/cancel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/signal/window_ranks.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

template <class D, class T>
void count_sides(D d, const T* x, const T* pool, std::span<const Index> starts, Index span,
                 std::int32_t* out) {
  const hn::RebindToSigned<D> counts;
  constexpr Index width = hn::MaxLanes(D());
  const Index last = span - width;
  // The last vector ends with the window, and so its first lanes have been counted already.
  const auto fresh = hn::Not(hn::FirstN(d, round_up(last, width) - last));
  const auto minus_one_if = [&](auto mask)
                                HWY_ATTR { return hn::BitCast(counts, hn::VecFromMask(d, mask)); };
  for (Index t = 0; t < std::ssize(starts); ++t) {
    check_cancelled(t);
    const auto own = hn::Set(d, x[t]);
    const T* window = pool + starts[t];
    const auto end = hn::IfThenElse(fresh, hn::LoadU(d, window + last), own);
    auto below = minus_one_if(hn::Lt(end, own));
    auto above = minus_one_if(hn::Gt(end, own));
    _Pragma("GCC unroll 4") for (Index i = 0; i < last; i += width) {
      const auto others = hn::LoadU(d, window + i);
      below = hn::Add(below, minus_one_if(hn::Lt(others, own)));
      above = hn::Add(above, minus_one_if(hn::Gt(others, own)));
    }
    out[t] = static_cast<std::int32_t>(sum_lanes(counts, hn::Sub(above, below)));
  }
}

template <class T>
void balance(const T* x, const T* pool, std::span<const Index> starts, Index span,
             std::int32_t* out) {
  if (span >= lanes_of<T>) {
    count_sides(hn::ScalableTag<T>(), x, pool, starts, span, out);
  } else {
    count_sides(hn::CappedTag<T, 1>(), x, pool, starts, span, out);
  }
}

void balance_floats(const float* x, const float* pool, std::span<const Index> starts, Index span,
                    std::int32_t* out) {
  balance(x, pool, starts, span, out);
}

void balance_doubles(const double* x, const double* pool, std::span<const Index> starts, Index span,
                     std::int32_t* out) {
  balance(x, pool, starts, span, out);
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(balance_floats);
HWY_EXPORT(balance_doubles);

void balances(const float* x, const float* pool, std::span<const Index> starts, Index span,
              std::int32_t* out) {
  HWY_DYNAMIC_DISPATCH(balance_floats)(x, pool, starts, span, out);
}

void balances(const double* x, const double* pool, std::span<const Index> starts, Index span,
              std::int32_t* out) {
  HWY_DYNAMIC_DISPATCH(balance_doubles)(x, pool, starts, span, out);
}

}  // namespace mess::kernels
#endif
