#include "kernels/arrays/fold.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/arrays/fold.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

/// The total with one more vector from x.
template <Fold Kind, class D, class T>
HWY_INLINE hn::Vec<D> with_more(D d, hn::Vec<D> total, const T* x, hn::Vec<D> centre) {
  auto v = load_as(d, x);
  if constexpr (Kind == Fold::squares) {
    v = hn::Sub(v, centre);
    return hn::MulAdd(v, v, total);
  } else {
    return hn::Add(v, total);
  }
}

/// Folds `Rows` rows from x on into one vector of totals.
template <Fold Kind, Index Rows, class D, class T>
HWY_INLINE void fold_vector(D d, const Folding<T>& f, const T* x, Index c) {
  auto total = hn::LoadU(d, f.totals + c);
  const auto centre = Kind == Fold::squares ? hn::LoadU(d, f.centres + c) : total;
  MESS_UNROLL
  for (Index r = 0; r < Rows; ++r) {
    total = with_more<Kind>(d, total, x + r * f.cols + c, centre);
  }
  hn::StoreU(total, d, f.totals + c);
}

template <Fold Kind, Index Rows, class T>
HWY_INLINE void fold_strip(const Folding<T>& f, Index top) {
  Index c = 0;
  for (; c + lanes_of<double> <= f.cols; c += lanes_of<double>) {
    fold_vector<Kind, Rows>(hn::ScalableTag<double>(), f, f.x + top * f.cols, c);
  }
  for (; c < f.cols; ++c) {
    fold_vector<Kind, Rows>(hn::CappedTag<double, 1>(), f, f.x + top * f.cols, c);
  }
}

template <Fold Kind, class T>
void fold_columns(const Folding<T> f) {
  Index top = 0;
  for (; top + 4 <= f.rows; top += 4) {
    fold_strip<Kind, 4>(f, top);
  }
  for (; top < f.rows; ++top) {
    fold_strip<Kind, 1>(f, top);
  }
}

/// Folds x into the total, then halves the vector for what is left over, down to one lane.
template <Fold Kind, class D, class T>
HWY_INLINE double fold_rest(D d, hn::Vec<D> total, const T* x, Index count, hn::TFromD<D> centre) {
  constexpr Index n = hn::MaxLanes(D());
  if (count >= n) {
    total = with_more<Kind>(d, total, x, hn::Set(d, centre));
    x += n;
    count -= n;
  }
  if constexpr (n == 1) {
    return hn::GetLane(total);
  } else {
    const hn::Half<D> half;
    return fold_rest<Kind>(half, hn::Add(hn::LowerHalf(half, total), UpperHalf(half, total)), x,
                           count, centre);
  }
}

template <Fold Kind, class T>
HWY_INLINE double fold_line(const T* x, Index count, double centre) {
  const hn::ScalableTag<double> d;
  constexpr Index n = lanes_of<double>;
  const auto centres = hn::Set(d, centre);
  auto total = hn::Zero(d);
  Index i = 0;
  if (count >= 8 * n) {
    std::array some{total, total, total, total};  // so that none waits for another
    for (; i + 4 * n <= count; i += 4 * n) {
      MESS_UNROLL
      for (Index k = 0; k < 4; ++k) {
        some[k] = with_more<Kind>(d, some[k], x + i + k * n, centres);
      }
    }
    total = hn::Add(hn::Add(some[0], some[1]), hn::Add(some[2], some[3]));
  }
  for (; i + n <= count; i += n) {
    total = with_more<Kind>(d, total, x + i, centres);
  }
  return fold_rest<Kind>(d, total, x + i, count - i, centre);
}

template <Fold Kind, class T>
void fold_lines(const Folding<T> f) {
  for (Index r = 0; r < f.rows; ++r) {
    f.totals[r] =
        fold_line<Kind>(f.x + r * f.cols, f.cols, Kind == Fold::squares ? f.centres[r] : 0);
  }
}

template <class T>
void fold_any(const Folding<T>& f, bool across) {
  if (f.fold == Fold::sum) {
    across ? fold_lines<Fold::sum>(f) : fold_columns<Fold::sum>(f);
  } else {
    across ? fold_lines<Fold::squares>(f) : fold_columns<Fold::squares>(f);
  }
}

void fold_floats(const Folding<float>& folding, bool across) { fold_any(folding, across); }
void fold_doubles(const Folding<double>& folding, bool across) { fold_any(folding, across); }

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(fold_floats);
HWY_EXPORT(fold_doubles);

void fold_down(const Folding<float>& folding) { HWY_DYNAMIC_DISPATCH(fold_floats)(folding, false); }
void fold_down(const Folding<double>& folding) {
  HWY_DYNAMIC_DISPATCH(fold_doubles)(folding, false);
}
void fold_across(const Folding<float>& folding) {
  HWY_DYNAMIC_DISPATCH(fold_floats)(folding, true);
}
void fold_across(const Folding<double>& folding) {
  HWY_DYNAMIC_DISPATCH(fold_doubles)(folding, true);
}

}  // namespace mess::kernels
#endif
