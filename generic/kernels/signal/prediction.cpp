#include "kernels/signal/prediction.h"

#include "memory/buffer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/signal/prediction.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<double> doubles;
constexpr Index width = lanes_of<double>;
using Wide = hn::Vec<hn::ScalableTag<double>>;

HWY_INLINE Wide all(double value) { return hn::Set(doubles, value); }

/// A sequence of numbers for the frame in each lane; zeros at first.
class Sequence {
 public:
  explicit Sequence(Index length) : values_(Buffer<double>::zeros(length, width)) {}

  HWY_INLINE Wide operator[](Index i) const { return hn::Load(doubles, &values_[i * width]); }
  HWY_INLINE void set(Index i, Wide value) { hn::Store(value, doubles, &values_[i * width]); }
  double& at(Index i, Index lane) { return values_[i * width + lane]; }

 private:
  Buffer<double> values_;
};

/// The frames of one vector, on their way from r to the model.
struct Model {
  explicit Model(const PredictionPlan& plan)
      : r(plan.order + 1), a(plan.order + 1), derived(std::max(plan.order + 1, plan.columns)) {}

  Sequence r;
  Sequence a;        ///< with the error E in the place of a0
  Sequence derived;  ///< k at first
};

/// Step i of the Levinson-Durbin recursion.
HWY_INLINE void levinson(Model& m, Index i) {
  // White noise 120 dB down, and the bounds that it implies, keep the model of a pure tone stable.
  constexpr double noise = 1e-12;
  const Wide least = hn::Mul(m.r[0], all(noise));
  const Wide error = i == 1 ? hn::Add(m.r[0], least) : m.a[0];
  Wide sum = m.r[i];
  for (Index j = 1; j < i; ++j) {
    sum = hn::MulAdd(m.a[j], m.r[i - j], sum);
  }
  const Wide last = hn::Min(hn::Max(hn::Neg(hn::Div(sum, error)), all(noise - 1)), all(1 - noise));
  for (Index j = 1; j <= i / 2; ++j) {
    const Wide front = m.a[j];
    const Wide back = m.a[i - j];
    m.a.set(j, hn::MulAdd(last, back, front));
    m.a.set(i - j, hn::MulAdd(last, front, back));
  }
  m.a.set(i, last);
  m.derived.set(i, last);
  m.a.set(0, hn::Max(hn::Mul(error, hn::NegMulAdd(last, last, all(1))), least));
}

/// c[n] = -a[n] - the sum over j of (n - j) / n c[n - j] a[j].
HWY_INLINE void cepstrum(const Sequence& a, Index order, Index n, Sequence& c) {
  Wide sum = all(0);
  Index j = std::min(n - 1, order);
  for (Wide lag = all(static_cast<double>(n - j)); j >= 1; --j, lag = hn::Add(lag, all(1))) {
    sum = hn::MulAdd(hn::Mul(lag, a[j]), c[n - j], sum);
  }
  c.set(n, hn::MulSub(sum, all(-1 / static_cast<double>(n)), n <= order ? a[n] : all(0)));
}

/// The first half of A(z) + sign z^-(p+1) A(1/z), without its roots at z = 1 and z = -1.
HWY_INLINE void fold(const Sequence& a, Index order, double sign, Sequence& half) {
  const Index lag = order % 2 == 0 ? 1 : 2;
  const double feedback = order % 2 == 0 ? -sign : (1 - sign) / 2;
  half.set(0, all(1));
  for (Index i = 1; i <= (order + 1) / 2; ++i) {
    const Wide term = hn::MulAdd(all(sign), a[order + 1 - i], a[i]);
    half.set(i, i < lag ? term : hn::MulAdd(all(feedback), half[i - lag], term));
  }
}

/// f'(x) / f(x) by Clenshaw's recurrence, where f(cos w) is a folded polynomial on the unit circle:
/// half[degree] / 2 + the sum over i of half[degree - i] Ti(x).
HWY_INLINE Wide log_derivative(const Sequence& half, Index degree, Wide x) {
  const Wide twice = hn::Add(x, x);
  Wide value = all(0);
  Wide older_value = all(0);
  Wide slope = all(0);
  Wide older_slope = all(0);
  for (Index i = 0; i < degree; ++i) {
    const Wide next_slope = hn::MulAdd(twice, slope, hn::MulSub(all(2), value, older_slope));
    const Wide next_value = hn::MulAdd(twice, value, hn::Sub(half[i], older_value));
    older_slope = slope;
    older_value = value;
    slope = next_slope;
    value = next_value;
  }
  return hn::Div(hn::MulAdd(x, slope, hn::Sub(value, older_slope)),
                 hn::MulAdd(x, value, hn::MulSub(all(0.5), half[degree], older_value)));
}

/// The roots of the two folded polynomials are real in x = cos w, and alternate. So Newton's
/// method, started at the last root and with the earlier ones divided out, falls straight to the
/// next: no grid is searched, and no close pair is missed.
HWY_INLINE void line_spectrum(const Sequence& a, Index order, std::array<Sequence, 2>& halves,
                              Sequence& roots) {
  constexpr int most_steps = 200;
  fold(a, order, -1, halves[0]);
  fold(a, order, 1, halves[1]);
  Wide x = all(1);
  for (Index i = 1; i <= order; ++i) {
    for (int steps = 0; steps < most_steps; ++steps) {
      Wide ratio = log_derivative(halves[i % 2], (order + i % 2) / 2, x);
      for (Index j = i - 2; j >= 1; j -= 2) {
        ratio = hn::Sub(ratio, hn::Div(all(1), hn::Sub(x, roots[j])));
      }
      const Wide step = hn::Div(all(1), ratio);
      const auto moving = hn::And(hn::Gt(step, all(1e-13)), hn::Gt(x, all(-1)));
      if (hn::AllFalse(doubles, moving)) {
        break;
      }
      x = hn::IfThenElse(moving, hn::Max(hn::Sub(x, step), all(-1)), x);
    }
    roots.set(i, x);
  }
  for (Index i = 1; i <= order; ++i) {
    roots.set(i, hn::Acos(doubles, roots[i]));
  }
}

/// Each step waits for the one before, so several vectors take turns.
void fit_frames(const PredictionPlan& plan, const double* correlations, Index count, float* out) {
  const Index lags = plan.order + 1;
  std::array models{Model(plan), Model(plan), Model(plan), Model(plan)};
  std::array halves{Sequence(lags), Sequence(lags)};
  constexpr Index abreast = width * std::ssize(models);
  for (Index done = 0; done < count; done += abreast) {
    for (Index t = 0; t < abreast; ++t) {
      const double* const r = correlations + std::min(done + t, count - 1) * lags;
      for (Index i = 0; i < lags; ++i) {
        models[t / width].r.at(i, t % width) = r[i];
      }
    }
    for (Index i = 1; i <= plan.order; ++i) {
      for (Model& m : models) {
        levinson(m, i);
      }
    }
    for (Index n = 1; plan.form == Coefficients::cepstrum && n < plan.columns; ++n) {
      for (Model& m : models) {
        cepstrum(m.a, plan.order, n, m.derived);
      }
    }
    Index t = done;
    for (Model& m : models) {
      if (plan.form == Coefficients::lsp) {
        line_spectrum(m.a, plan.order, halves, m.derived);
      }
      Sequence& result = plan.form == Coefficients::predictor ? m.a : m.derived;
      result.set(0, hn::Log(doubles, m.a[0]));
      for (Index lane = 0; lane < width && t < count; ++lane, ++t) {
        for (Index c = 0; c < plan.columns; ++c) {
          out[t * plan.columns + c] = static_cast<float>(result.at(c, lane));
        }
      }
    }
  }
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(fit_frames);

void fit_all_pole(const PredictionPlan& plan, const double* correlations, Index count, float* out) {
  HWY_DYNAMIC_DISPATCH(fit_frames)(plan, correlations, count, out);
}

}  // namespace mess::kernels
#endif
