#include "kernels/arrays/centre.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/arrays/centre.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

/// A row's last vector overlaps the one before it. Rows narrower than a vector take a shorter one.
template <class D>
HWY_INLINE void subtract_centre(D d, const float* rows, Index count, Index dims,
                                const float* centre, float* out, Index stride) {
  constexpr Index width = hn::MaxLanes(D());
  if constexpr (width > 1) {
    if (dims < width) {
      subtract_centre(hn::Half<D>(), rows, count, dims, centre, out, stride);
      return;
    }
  }
  for (Index t = 0; t < count; ++t, rows += dims, out += stride) {
    const auto put = [&](Index at) HWY_ATTR {
      hn::StoreU(hn::Sub(hn::LoadU(d, rows + at), hn::LoadU(d, centre + at)), d, out + at);
    };
    for (Index at = 0; at + width < dims; at += width) {
      put(at);
    }
    put(dims - width);
  }
}

void centre_all(const float* rows, Index count, Index dims, const float* centre, float* out,
                Index stride) {
  if (dims > 0) {
    subtract_centre(floats, rows, count, dims, centre, out, stride);
  }
}

template <class T>
void subtract_each(const T* x, const double* centres, Index count, T* HWY_RESTRICT out) {
  for (Index i = 0; i < count; ++i) {
    out[i] = static_cast<T>(x[i] - centres[i]);
  }
}

void subtract_from_floats(const float* x, const double* centres, Index count, float* out) {
  subtract_each(x, centres, count, out);
}

void subtract_from_doubles(const double* x, const double* centres, Index count, double* out) {
  subtract_each(x, centres, count, out);
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(centre_all);
HWY_EXPORT(subtract_from_floats);
HWY_EXPORT(subtract_from_doubles);

void subtract_doubles(const float* x, const double* centres, Index count, float* out) {
  HWY_DYNAMIC_DISPATCH(subtract_from_floats)(x, centres, count, out);
}

void subtract_doubles(const double* x, const double* centres, Index count, double* out) {
  HWY_DYNAMIC_DISPATCH(subtract_from_doubles)(x, centres, count, out);
}

void centre_rows(const float* rows, Index count, Index dims, const float* centre, float* out,
                 Index stride) {
  HWY_DYNAMIC_DISPATCH(centre_all)(rows, count, dims, centre, out, stride);
}

}  // namespace mess::kernels
#endif
