#include "kernels/arrays/fold.h"

#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/arrays/fold.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

template <Fold Kind, class V>
HWY_INLINE V merged(V a, V b) {
  if constexpr (Kind == Fold::min) {
    return lesser(a, b);
  } else if constexpr (Kind == Fold::max) {
    return greater(a, b);
  } else {
    return hn::Add(a, b);
  }
}

constexpr bool is_extreme(Fold kind) { return kind == Fold::min || kind == Fold::max; }

/// A quicker `merged` for extremes, which may lose a NaN. The sum of the elements shows if one may
/// be there.
template <Fold Kind, class V>
HWY_INLINE V better(V a, V b) {
  return Kind == Fold::min ? hn::Min(a, b) : hn::Max(a, b);
}

/// The total with one more vector from x.
template <Fold Kind, class D, class T>
HWY_INLINE hn::Vec<D> with_more(D d, hn::Vec<D> total, const T* x, hn::Vec<D> centre) {
  auto v = load_as(d, x);
  if constexpr (Kind == Fold::squares) {
    v = hn::Sub(v, centre);
    return hn::MulAdd(v, v, total);
  } else {
    return merged<Kind>(v, total);
  }
}

/// Folds `Rows` rows from x on into one vector of totals.
template <Fold Kind, Index Rows, class D, class T>
HWY_INLINE void fold_vector(D d, const Folding<T>& f, const T* x, Index c) {
  auto total = hn::LoadU(d, f.totals + c);
  if constexpr (is_extreme(Kind)) {
    auto best = total;
    auto sum = hn::Zero(d);
    MESS_UNROLL
    for (Index r = 0; r < Rows; ++r) {
      best = better<Kind>(best, load_as(d, x + r * f.cols + c));
      sum = hn::Add(sum, load_as(d, x + r * f.cols + c));
    }
    if (hn::AllFalse(d, hn::Or(hn::IsNaN(sum), hn::IsNaN(total)))) {
      hn::StoreU(best, d, f.totals + c);
      return;
    }
  }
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
    return fold_rest<Kind>(half, merged<Kind>(hn::LowerHalf(half, total), UpperHalf(half, total)),
                           x, count, centre);
  }
}

/// The extreme of a line that fills a vector, or NaN if the line may hold one.
template <Fold Kind, class T>
HWY_INLINE double quick_extreme(const T* x, Index count) {
  const hn::ScalableTag<T> d;
  constexpr Index n = lanes_of<T>;
  auto best = hn::LoadU(d, x + count - n);
  auto sum = best;
  Index i = 0;
  for (; i + 4 * n < count; i += 4 * n) {
    const std::array v{hn::LoadU(d, x + i), hn::LoadU(d, x + i + n), hn::LoadU(d, x + i + 2 * n),
                       hn::LoadU(d, x + i + 3 * n)};
    best = better<Kind>(best, better<Kind>(better<Kind>(v[0], v[1]), better<Kind>(v[2], v[3])));
    sum = hn::Add(sum, hn::Add(hn::Add(v[0], v[1]), hn::Add(v[2], v[3])));
  }
  for (; i + n < count; i += n) {
    best = better<Kind>(best, hn::LoadU(d, x + i));
    sum = hn::Add(sum, hn::LoadU(d, x + i));
  }
  return !hn::AllFalse(d, hn::IsNaN(sum)) ? std::numeric_limits<double>::quiet_NaN()
         : Kind == Fold::min              ? hn::GetLane(hn::MinOfLanes(d, best))
                                          : hn::GetLane(hn::MaxOfLanes(d, best));
}

template <Fold Kind, class T>
HWY_INLINE double fold_line(const T* x, Index count, double centre = 0) {
  using Total = std::conditional_t<is_extreme(Kind), T, double>;
  const hn::ScalableTag<Total> d;
  constexpr Index n = lanes_of<Total>;
  if (is_extreme(Kind) && count >= n) {
    if (const double best = quick_extreme<Kind>(x, count); !std::isnan(best)) {
      return best;
    }
  }
  const auto centres = hn::Set(d, static_cast<Total>(centre));
  auto total = hn::Set(d, static_cast<Total>(neutral(Kind)));
  Index i = 0;
  if (!is_extreme(Kind) && count >= 8 * n) {
    std::array some{total, total, total, total};  // so that none waits for another
    for (; i + 4 * n <= count; i += 4 * n) {
      MESS_UNROLL
      for (Index k = 0; k < 4; ++k) {
        some[k] = with_more<Kind>(d, some[k], x + i + k * n, centres);
      }
    }
    total = merged<Kind>(merged<Kind>(some[0], some[1]), merged<Kind>(some[2], some[3]));
  }
  for (; i + n <= count; i += n) {
    total = with_more<Kind>(d, total, x + i, centres);
  }
  return fold_rest<Kind>(d, total, x + i, count - i, static_cast<Total>(centre));
}

template <Fold Kind, class T>
void fold_lines(const Folding<T> f) {
  for (Index r = 0; r < f.rows; ++r) {
    f.totals[r] =
        fold_line<Kind>(f.x + r * f.cols, f.cols, Kind == Fold::squares ? f.centres[r] : 0);
  }
}

/// The first position from `start` on of that value or of NaN, one of which must be there.
template <class T>
HWY_INLINE Index position_of(T value, const T* x, Index start, Index count) {
  const hn::ScalableTag<T> d;
  for (;; start += lanes_of<T>) {
    const auto v = load_some(d, x + start, count - start);
    const Index lane = hn::FindFirstTrue(d, hn::Or(hn::Eq(v, hn::Set(d, value)), hn::IsNaN(v)));
    if (lane >= 0) {
      return start + lane;
    }
  }
}

/// Only the block that holds the extreme is read twice.
template <Fold Kind, class T>
void place_extremes(const Folding<T> f) {
  constexpr Index block = 64 * lanes_of<T>;
  for (Index r = 0; r < f.rows; ++r) {
    const T* x = f.x + r * f.cols;
    double best = neutral(Kind);
    Index start = 0;
    for (Index at = 0; at < f.cols && !std::isnan(best); at += block) {
      const double own = fold_line<Kind>(x + at, std::min(block, f.cols - at));
      if (!(Kind == Fold::min ? own >= best : own <= best)) {
        best = own;
        start = at;
      }
    }
    f.totals[r] = static_cast<double>(position_of(static_cast<T>(best), x, start, f.cols));
  }
}

template <class T>
void fold_any(const Folding<T>& f, bool across) {
  static constexpr std::array columns{fold_columns<Fold::sum, T>, fold_columns<Fold::squares, T>,
                                      fold_columns<Fold::min, T>, fold_columns<Fold::max, T>};
  static constexpr std::array rows{fold_lines<Fold::sum, T>,     fold_lines<Fold::squares, T>,
                                   fold_lines<Fold::min, T>,     fold_lines<Fold::max, T>,
                                   place_extremes<Fold::min, T>, place_extremes<Fold::max, T>};
  const auto kind = static_cast<std::size_t>(f.fold);
  (across ? rows.at(kind) : columns.at(kind))(f);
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
