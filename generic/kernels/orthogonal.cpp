#include "kernels/orthogonal.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/orthogonal.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

using Doubles = hn::ScalableTag<double>;
constexpr Index doubles_in = lanes_of<double>;

/// One reflection or two. Two share the passes over x: after the first, v1 . x has lost
/// (v1 . v0) (v0 . x).
template <Index Count, Index Rows>
HWY_INLINE void reflect_together(const Reflection* some, double* x, Index stride, Index length) {
  const Doubles d;
  const std::array<const double*, 2> v{some[0].v, some[Count - 1].v};
  const Index first = std::min(some[0].first, some[Count - 1].first) / doubles_in * doubles_in;
  hn::Vec<Doubles> dots[Count * Rows];
  auto overlap = hn::Zero(d);
  MESS_UNROLL
  for (auto& dot : dots) {
    dot = hn::Zero(d);
  }
  for (Index c = first; c < length; c += doubles_in) {
    MESS_UNROLL
    for (Index n = 0; n < Count * Rows; ++n) {
      dots[n] = hn::MulAdd(hn::Load(d, v[n % Count] + c), hn::Load(d, x + n / Count * stride + c),
                           dots[n]);
    }
    if constexpr (Count == 2) {
      overlap = hn::MulAdd(hn::Load(d, v[0] + c), hn::Load(d, v[1] + c), overlap);
    }
  }
  overlap = hn::SumOfLanes(d, overlap);
  MESS_UNROLL
  for (Index n = 0; n < Count * Rows; ++n) {
    dots[n] = hn::SumOfLanes(d, dots[n]);
    if (n % Count == 1) {
      dots[n] = hn::NegMulAdd(overlap, dots[n - 1], dots[n]);
    }
  }
  for (Index c = first; c < length; c += doubles_in) {
    const std::array own{hn::Load(d, v[0] + c), hn::Load(d, v[1] + c)};
    MESS_UNROLL
    for (Index r = 0; r < Rows; ++r) {
      auto value = hn::Load(d, x + r * stride + c);
      MESS_UNROLL
      for (Index k = 0; k < Count; ++k) {
        value = hn::NegMulAdd(own[k], dots[r * Count + k], value);
      }
      hn::Store(value, d, x + r * stride + c);
    }
  }
}

template <Index Rows>
HWY_INLINE void reflect_some(std::span<const Reflection> reflections, double* x, Index stride,
                             Index length) {
  for (std::size_t k = 0; k + 1 < reflections.size(); k += 2) {
    reflect_together<2, Rows>(&reflections[k], x, stride, length);
  }
  if (reflections.size() % 2 == 1) {
    reflect_together<1, Rows>(&reflections.back(), x, stride, length);
  }
}

void reflect_each(std::span<const Reflection> reflections, const PaddedRows& rows, Index length) {
  Index r = 0;
  for (; r + 4 <= rows.count; r += 4) {
    reflect_some<4>(reflections, rows.x + r * rows.stride, rows.stride, length);
  }
  for (; r < rows.count; ++r) {
    reflect_some<1>(reflections, rows.x + r * rows.stride, rows.stride, length);
  }
}

template <Index Rows>
HWY_INLINE void update_some(const SymmetricUpdate& u, Index row, double* x, Index stride,
                            Index length) {
  const Doubles d;
  hn::Vec<Doubles> dots[Rows];
  hn::Vec<Doubles> own[Rows][2];
  MESS_UNROLL
  for (Index r = 0; r < Rows; ++r) {
    dots[r] = hn::Zero(d);
    own[r][0] = hn::Set(d, u.v[row + r]);
    own[r][1] = hn::Set(d, u.w[row + r]);
  }
  for (Index c = u.left / doubles_in * doubles_in; c < length; c += doubles_in) {
    const auto v = hn::Load(d, u.v + c);
    const auto w = hn::Load(d, u.w + c);
    const auto next = hn::Load(d, u.next + c);
    MESS_UNROLL
    for (Index r = 0; r < Rows; ++r) {
      const auto value =
          hn::NegMulAdd(own[r][0], w, hn::NegMulAdd(own[r][1], v, hn::Load(d, x + r * stride + c)));
      hn::Store(value, d, x + r * stride + c);
      dots[r] = hn::MulAdd(value, next, dots[r]);
    }
  }
  MESS_UNROLL
  for (Index r = 0; r < Rows; ++r) {
    u.products[row + r] = sum_lanes(d, dots[r]);
  }
}

void update_rows(const SymmetricUpdate update, const PaddedRows rows, Index length) {
  Index r = 0;
  for (; r + 4 <= rows.count; r += 4) {
    update_some<4>(update, update.top + r, rows.x + r * rows.stride, rows.stride, length);
  }
  for (; r < rows.count; ++r) {
    update_some<1>(update, update.top + r, rows.x + r * rows.stride, rows.stride, length);
  }
}

void reflect_down(const Reflection reflection, const PaddedRows panel) {
  const Doubles d;
  constexpr Index width = std::min<Index>(panel_cols / doubles_in, 8);
  for (double* x = panel.x; x < panel.x + panel_cols; x += width * doubles_in) {
    hn::Vec<Doubles> dots[width];
    MESS_UNROLL
    for (auto& dot : dots) {
      dot = hn::Zero(d);
    }
    for (Index r = reflection.first; r < panel.count; ++r) {
      const auto v = hn::Set(d, reflection.v[r]);
      MESS_UNROLL
      for (Index i = 0; i < width; ++i) {
        dots[i] = hn::MulAdd(v, hn::Load(d, x + r * panel.stride + i * doubles_in), dots[i]);
      }
    }
    for (Index r = reflection.first; r < panel.count; ++r) {
      const auto v = hn::Set(d, reflection.v[r]);
      MESS_UNROLL
      for (Index i = 0; i < width; ++i) {
        double* const at = x + r * panel.stride + i * doubles_in;
        hn::Store(hn::NegMulAdd(v, dots[i], hn::Load(d, at)), d, at);
      }
    }
  }
}

void rotate_down(std::span<const Rotation> rotations, const PaddedRows panel) {
  const Doubles d;
  for (const Rotation& rotation : rotations) {
    const auto cosine = hn::Set(d, rotation.cosine);
    const auto sine = hn::Set(d, rotation.sine);
    double* const upper = panel.x + rotation.row * panel.stride;
    MESS_UNROLL
    for (Index c = 0; c < panel_cols; c += doubles_in) {
      const auto a = hn::Load(d, upper + c);
      const auto b = hn::Load(d, upper + panel.stride + c);
      hn::Store(hn::MulAdd(cosine, a, hn::Mul(sine, b)), d, upper + c);
      hn::Store(hn::NegMulAdd(sine, a, hn::Mul(cosine, b)), d, upper + panel.stride + c);
    }
  }
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(reflect_each);
HWY_EXPORT(reflect_down);
HWY_EXPORT(rotate_down);
HWY_EXPORT(update_rows);

void update_symmetric(const SymmetricUpdate& update, const PaddedRows& rows, Index length) {
  HWY_DYNAMIC_DISPATCH(update_rows)(update, rows, length);
}

void reflect_rows(std::span<const Reflection> reflections, const PaddedRows& rows, Index length) {
  HWY_DYNAMIC_DISPATCH(reflect_each)(reflections, rows, length);
}

void reflect_panel(const Reflection& reflection, const PaddedRows& panel) {
  HWY_DYNAMIC_DISPATCH(reflect_down)(reflection, panel);
}

void rotate_panel(std::span<const Rotation> rotations, const PaddedRows& panel) {
  HWY_DYNAMIC_DISPATCH(rotate_down)(rotations, panel);
}

}  // namespace mess::kernels
#endif
