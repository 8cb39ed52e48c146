#include "kernels/fill.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/fill.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

/// A run's last vector steps back, over what is done already. Runs shorter than a vector take a
/// shorter one.
template <class D, class T>
HWY_INLINE void write_runs(D d, const T* values, Index count, Index times, T* out) {
  constexpr Index n = hn::MaxLanes(D());
  if constexpr (n > 1) {
    if (times < n) {
      write_runs(hn::Half<D>(), values, count, times, out);
      return;
    }
  }
  for (Index r = 0; r < count && times > 0; ++r, out += times) {
    const auto same = hn::Set(d, values[r]);
    Index i = 0;
    for (; i + 2 * n < times; i += 2 * n) {
      hn::StoreU(same, d, out + i);
      hn::StoreU(same, d, out + i + n);
    }
    hn::StoreU(same, d, out + std::min(i, times - n));
    hn::StoreU(same, d, out + times - n);
  }
}

void repeat_floats(const float* values, Index count, Index times, float* out) {
  write_runs(floats, values, count, times, out);
}

void repeat_doubles(const double* values, Index count, Index times, double* out) {
  write_runs(hn::ScalableTag<double>(), values, count, times, out);
}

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

HWY_EXPORT(repeat_floats);
HWY_EXPORT(repeat_doubles);
HWY_EXPORT(to_doubles);
HWY_EXPORT(to_floats);

void repeat_each(const float* values, Index count, Index times, float* out) {
  HWY_DYNAMIC_DISPATCH(repeat_floats)(values, count, times, out);
}
void repeat_each(const double* values, Index count, Index times, double* out) {
  HWY_DYNAMIC_DISPATCH(repeat_doubles)(values, count, times, out);
}

void convert(const float* from, Index count, double* to) {
  HWY_DYNAMIC_DISPATCH(to_doubles)(from, count, to);
}
void convert(const double* from, Index count, float* to) {
  HWY_DYNAMIC_DISPATCH(to_floats)(from, count, to);
}

}  // namespace mess::kernels
#endif
