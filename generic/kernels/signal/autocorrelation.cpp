#include "kernels/signal/autocorrelation.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/signal/autocorrelation.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

void sum_lagged(const double* x, Index count, double* out) {
  const hn::ScalableTag<double> tag;
  const auto width = static_cast<Index>(hn::Lanes(tag));
  decltype(hn::Zero(tag)) sums[lag_count];
  MESS_UNROLL
  for (auto& sum : sums) {
    sum = hn::Zero(tag);
  }
  Index n = 0;
  for (; n + width <= count; n += width) {
    const auto first = hn::LoadU(tag, x + n);
    MESS_UNROLL
    for (Index k = 0; k < lag_count; ++k) {
      sums[k] = hn::MulAdd(first, hn::LoadU(tag, x + n + k), sums[k]);
    }
  }
  MESS_UNROLL
  for (Index k = 0; k < lag_count; ++k) {
    out[k] = hn::GetLane(hn::SumOfLanes(tag, sums[k]));
    for (Index i = n; i < count; ++i) {
      out[k] += x[i] * x[i + k];
    }
  }
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(sum_lagged);

void lag_products(const double* x, Index count, std::array<double, lag_count>& out) {
  HWY_DYNAMIC_DISPATCH(sum_lagged)(x, count, out.data());
}

}  // namespace mess::kernels
#endif
