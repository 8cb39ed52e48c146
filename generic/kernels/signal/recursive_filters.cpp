#include "kernels/signal/recursive_filters.h"

#include <limits>
#include <type_traits>

#include "base/cancel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/signal/recursive_filters.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

/// Swaps `leaving` for `entering` in the first `size` sorted vectors, without a branch.
template <class D, class T>
HWY_INLINE void replace(D d, T* sorted, Index size, hn::Vec<D> leaving, hn::Vec<D> entering) {
  auto below = hn::Set(d, std::numeric_limits<T>::lowest());
  auto here = hn::Load(d, sorted);
  for (Index i = 0; i < size; ++i) {
    const auto above = hn::Load(d, sorted + (i + 1) * lanes_of<T>);
    const auto kept = hn::IfThenElse(hn::Lt(here, leaving), here, above);
    hn::Store(hn::Max(below, hn::Min(kept, entering)), d, sorted + i * lanes_of<T>);
    below = kept;
    here = above;
  }
}

template <class T>
void slide(const T* x, Index rows, Index cols, Index span, double rank, T* y) {
  const hn::ScalableTag<T> d;
  constexpr T vacant = std::numeric_limits<T>::infinity();
  const auto whole = static_cast<Index>(rank);
  const auto fraction = static_cast<T>(rank - static_cast<double>(whole));
  const Index size = (rows + span - 1) * cols;
  Buffer<T> sorted(span + 1, lanes_of<T>);
  // Lanes past the last column fall on the next row, and compute its results just as well.
  for (Index c = 0; c < cols; c += lanes_of<T>) {
    const auto row = [&](Index t)
                         HWY_ATTR { return load_some(d, x + t * cols + c, size - t * cols - c); };
    std::fill_n(sorted.data(), (span + 1) * lanes_of<T>, vacant);
    for (Index t = 0; t < span - 1; ++t) {
      replace(d, sorted.data(), t + 1, hn::Set(d, vacant), row(t));
    }
    for (Index t = 0; t < rows; ++t) {
      check_cancelled(t);
      replace(d, sorted.data(), span, t > 0 ? row(t - 1) : hn::Set(d, vacant), row(t + span - 1));
      auto value = hn::Load(d, &sorted[whole * lanes_of<T>]);
      if (fraction > 0) {
        const auto gap = hn::Sub(hn::Load(d, &sorted[(whole + 1) * lanes_of<T>]), value);
        value = hn::MulAdd(hn::Set(d, fraction), gap, value);
      }
      store_some(value, d, y + t * cols + c, (rows - t) * cols - c);
    }
  }
}

void slide_floats(const float* x, Index rows, Index cols, Index span, double rank, float* y) {
  slide(x, rows, cols, span, rank, y);
}

void slide_doubles(const double* x, Index rows, Index cols, Index span, double rank, double* y) {
  slide(x, rows, cols, span, rank, y);
}

template <class T>
void feed_back(const T* x, Index rows, Index cols, const Recursions& filters, double* state, T* y) {
  const hn::CappedTag<double, 8> d;
  const hn::Rebind<T, decltype(d)> given;
  const Index width = filters.width;
  const Index end = filters.length * width;
  const double* b = filters.b.data();
  const double* a = filters.a.data();
  const double* input_offset = filters.input_offset.data();
  const double* output_offset = filters.output_offset.data();
  // Lanes past the last column write to the next row, before that row's own turn.
  for (Index t = 0; t < rows; ++t, x += cols, y += cols) {
    check_cancelled(t);
    const Index left = (rows - t) * cols;
    for (Index c = 0; c < cols; c += hn::MaxLanes(d)) {
      auto in = hn::Neg(hn::Load(d, input_offset + c));
      if constexpr (std::is_same_v<T, float>) {
        in = hn::Add(in, hn::PromoteTo(d, load_some(given, x + c, left - c)));
      } else {
        in = hn::Add(in, load_some(given, x + c, left - c));
      }
      const auto out = hn::MulAdd(hn::Load(d, b + c), in, hn::LoadU(d, state + c));
      for (Index i = c + width; i < end; i += width) {
        const auto fed = hn::MulAdd(hn::Load(d, b + i), in, hn::LoadU(d, state + i));
        hn::StoreU(hn::NegMulAdd(hn::Load(d, a + i), out, fed), d, state + i - width);
      }
      const auto result = hn::Add(out, hn::Load(d, output_offset + c));
      if constexpr (std::is_same_v<T, float>) {
        store_some(hn::DemoteTo(given, result), given, y + c, left - c);
      } else {
        store_some(result, given, y + c, left - c);
      }
    }
  }
}

void feed_floats(const float* x, Index rows, Index cols, const Recursions& filters, double* state,
                 float* y) {
  feed_back(x, rows, cols, filters, state, y);
}

void feed_doubles(const double* x, Index rows, Index cols, const Recursions& filters, double* state,
                  double* y) {
  feed_back(x, rows, cols, filters, state, y);
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(slide_floats);
HWY_EXPORT(slide_doubles);
HWY_EXPORT(feed_floats);
HWY_EXPORT(feed_doubles);

void moving_rank(const float* x, Index rows, Index cols, Index span, double rank, float* y) {
  HWY_DYNAMIC_DISPATCH(slide_floats)(x, rows, cols, span, rank, y);
}

void moving_rank(const double* x, Index rows, Index cols, Index span, double rank, double* y) {
  HWY_DYNAMIC_DISPATCH(slide_doubles)(x, rows, cols, span, rank, y);
}

void recurse(const float* x, Index rows, Index cols, const Recursions& filters, double* state,
             float* y) {
  HWY_DYNAMIC_DISPATCH(feed_floats)(x, rows, cols, filters, state, y);
}

void recurse(const double* x, Index rows, Index cols, const Recursions& filters, double* state,
             double* y) {
  HWY_DYNAMIC_DISPATCH(feed_doubles)(x, rows, cols, filters, state, y);
}

}  // namespace mess::kernels
#endif
