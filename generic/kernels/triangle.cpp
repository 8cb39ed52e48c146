#include "kernels/triangle.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/triangle.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

void substitute_rows(const Substitution s) {
  const hn::ScalableTag<double> d;
  for (Index i = 0; i < s.size; ++i) {
    const double* const factors = s.l + i * s.row_step;
    const auto solve_from = [&](Index c, Index room) HWY_ATTR {
      auto y = load_some(d, s.x + i * s.stride + c, room);
      for (Index j = 0; j < i; ++j) {
        y = hn::NegMulAdd(hn::Set(d, factors[j * s.col_step]),
                          load_some(d, s.x + j * s.stride + c, room), y);
      }
      store_some(s.unit ? y : hn::Div(y, hn::Set(d, factors[i * s.col_step])), d,
                 s.x + i * s.stride + c, room);
    };
    Index c = 0;
    for (; c + lanes_of<double> <= s.cols; c += lanes_of<double>) {
      solve_from(c, lanes_of<double>);
    }
    if (c < s.cols) {
      solve_from(c, s.cols - c);
    }
  }
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(substitute_rows);

void substitute(const Substitution& system) { HWY_DYNAMIC_DISPATCH(substitute_rows)(system); }

}  // namespace mess::kernels
#endif
