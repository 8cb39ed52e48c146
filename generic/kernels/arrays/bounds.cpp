#include "kernels/arrays/bounds.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/arrays/bounds.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

template <class T>
Index scan(const T* x, Index count, T limit) {
  const hn::ScalableTag<T> d;
  constexpr Index width = lanes_of<T>;
  const auto within = [&](Index at) HWY_ATTR {
    return hn::Le(hn::Abs(hn::LoadU(d, x + at)), hn::Set(d, limit));
  };
  Index i = 0;
  while (i + 4 * width <= count &&
         hn::AllTrue(d, hn::And(hn::And(within(i), within(i + width)),
                                hn::And(within(i + 2 * width), within(i + 3 * width))))) {
    i += 4 * width;
  }
  while (i < count && std::abs(x[i]) <= limit) {
    ++i;
  }
  return i;
}

Index scan_floats(const float* x, Index count, float limit) { return scan(x, count, limit); }
Index scan_doubles(const double* x, Index count, double limit) { return scan(x, count, limit); }

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(scan_floats);
HWY_EXPORT(scan_doubles);

Index first_beyond(const float* x, Index count, float limit) {
  return HWY_DYNAMIC_DISPATCH(scan_floats)(x, count, limit);
}

Index first_beyond(const double* x, Index count, double limit) {
  return HWY_DYNAMIC_DISPATCH(scan_doubles)(x, count, limit);
}

}  // namespace mess::kernels
#endif
