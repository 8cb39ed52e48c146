#include "kernels/arrays/dots.h"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/arrays/dots.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

template <class T>
using Rows = std::span<const T* const>;

constexpr Index chunk = 1024;  // of the few rows in hand, so much stays in the first-level cache

/// Adds the elements from `first` to `end` of Down rows of a and Across rows of b.
template <Index Down, Index Across, class T>
HWY_INLINE void add_tile(const T* const* a, const T* const* b, Index first, Index end, T* out,
                         Index stride) {
  const hn::ScalableTag<T> d;
  hn::Vec<decltype(d)> sums[Down][Across];
  MESS_UNROLL
  for (Index n = 0; n < Down * Across; ++n) {
    sums[n / Across][n % Across] = hn::Zero(d);
  }
  const auto add = [&](Index at, Index size) HWY_ATTR {
    hn::Vec<decltype(d)> left[Down];
    MESS_UNROLL
    for (Index i = 0; i < Down; ++i) {
      left[i] = load_some(d, a[i] + at, size);
      if constexpr (Across == 1) {
        // Memory is then the limit, and rows read abreast defeat the processor's own look-ahead.
        hwy::Prefetch(a[i] + at + 2048 / sizeof(T));
      }
    }
    MESS_UNROLL
    for (Index j = 0; j < Across; ++j) {
      const auto right = load_some(d, b[j] + at, size);
      MESS_UNROLL
      for (Index i = 0; i < Down; ++i) {
        sums[i][j] = hn::MulAdd(left[i], right, sums[i][j]);
      }
    }
  };
  for (; first + lanes_of<T> <= end; first += lanes_of<T>) {
    add(first, lanes_of<T>);
  }
  if (first < end) {
    add(first, end - first);
  }
  MESS_UNROLL
  for (Index n = 0; n < Down * Across; ++n) {
    out[n / Across * stride + n % Across] += sum_lanes(d, sums[n / Across][n % Across]);
  }
}

template <Index Down, class T>
HWY_INLINE void add_strip(const T* const* a, Rows<T> b, Index first, Index end, T* out,
                          Index stride) {
  Index j = 0;
  for (; j + 4 <= std::ssize(b); j += 4) {
    add_tile<Down, 4>(a, &b[j], first, end, out + j, stride);
  }
  for (; j < std::ssize(b); ++j) {
    add_tile<Down, 1>(a, &b[j], first, end, out + j, stride);
  }
}

template <class T>
void all_dots(Rows<T> a, Rows<T> b, Index width, T* out, Index stride) {
  for (Index i = 0; i < std::ssize(a); ++i) {
    std::fill_n(out + i * stride, b.size(), T{0});
  }
  for (Index first = 0; first < width; first += chunk) {
    const Index end = std::min(first + chunk, width);
    Index i = 0;
    for (; i + 3 <= std::ssize(a); i += 3) {
      add_strip<3>(&a[i], b, first, end, out + i * stride, stride);
    }
    for (; i < std::ssize(a); ++i) {
      add_strip<1>(&a[i], b, first, end, out + i * stride, stride);
    }
  }
}

void float_dots(Rows<float> a, Rows<float> b, Index width, float* out, Index stride) {
  all_dots(a, b, width, out, stride);
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(float_dots);

void row_dots(std::span<const float* const> a, std::span<const float* const> b, Index width,
              float* out, Index stride) {
  HWY_DYNAMIC_DISPATCH(float_dots)(a, b, width, out, stride);
}

}  // namespace mess::kernels
#endif
