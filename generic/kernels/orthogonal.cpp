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

template <Index Rows>
HWY_INLINE void reflect_some(std::span<const Reflection> reflections, double* x, Index stride,
                             Index length) {
  const Doubles d;
  for (const Reflection reflection : reflections) {
    const Index first = reflection.first / doubles_in * doubles_in;
    hn::Vec<Doubles> dots[Rows];
    MESS_UNROLL
    for (auto& dot : dots) {
      dot = hn::Zero(d);
    }
    for (Index c = first; c < length; c += doubles_in) {
      const auto v = hn::Load(d, reflection.v + c);
      MESS_UNROLL
      for (Index r = 0; r < Rows; ++r) {
        dots[r] = hn::MulAdd(v, hn::Load(d, x + r * stride + c), dots[r]);
      }
    }
    MESS_UNROLL
    for (auto& dot : dots) {
      dot = hn::SumOfLanes(d, dot);
    }
    for (Index c = first; c < length; c += doubles_in) {
      const auto v = hn::Load(d, reflection.v + c);
      MESS_UNROLL
      for (Index r = 0; r < Rows; ++r) {
        double* const at = x + r * stride + c;
        hn::Store(hn::NegMulAdd(v, dots[r], hn::Load(d, at)), d, at);
      }
    }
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
