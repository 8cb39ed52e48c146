#include "kernels/centre.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/centre.cpp"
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

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(centre_all);

void centre_rows(const float* rows, Index count, Index dims, const float* centre, float* out,
                 Index stride) {
  HWY_DYNAMIC_DISPATCH(centre_all)(rows, count, dims, centre, out, stride);
}

}  // namespace mess::kernels
#endif
