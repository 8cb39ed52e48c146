#include "kernels/fill.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/fill.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

/// The last vector steps back, over what is done already.
template <class T>
void fill_with(T* out, Index count, T value) {
  const hn::ScalableTag<T> d;
  constexpr Index n = lanes_of<T>;
  const auto same = hn::Set(d, value);
  if (count < n) {
    store_some(same, d, out, count);
    return;
  }
  Index i = 0;
  for (; i + 2 * n < count; i += 2 * n) {
    hn::StoreU(same, d, out + i);
    hn::StoreU(same, d, out + i + n);
  }
  hn::StoreU(same, d, out + std::min(i, count - n));
  hn::StoreU(same, d, out + count - n);
}

void fill_floats(float* out, Index count, float value) { fill_with(out, count, value); }
void fill_doubles(double* out, Index count, double value) { fill_with(out, count, value); }

// The compiler gives these loops the target's vectors.
void to_doubles(const float* from, Index count, double* to) {
  for (Index i = 0; i < count; ++i) {
    to[i] = from[i];
  }
}

void to_floats(const double* from, Index count, float* to) {
  for (Index i = 0; i < count; ++i) {
    to[i] = static_cast<float>(from[i]);
  }
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(fill_floats);
HWY_EXPORT(fill_doubles);
HWY_EXPORT(to_doubles);
HWY_EXPORT(to_floats);

void fill(float* out, Index count, float value) {
  HWY_DYNAMIC_DISPATCH(fill_floats)(out, count, value);
}
void fill(double* out, Index count, double value) {
  HWY_DYNAMIC_DISPATCH(fill_doubles)(out, count, value);
}

void convert(const float* from, Index count, double* to) {
  HWY_DYNAMIC_DISPATCH(to_doubles)(from, count, to);
}
void convert(const double* from, Index count, float* to) {
  HWY_DYNAMIC_DISPATCH(to_floats)(from, count, to);
}

}  // namespace mess::kernels
#endif
