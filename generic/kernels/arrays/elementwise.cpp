#include "kernels/arrays/elementwise.h"

#include <cmath>
#include <limits>
#include <numbers>
#include <span>

#include "base/probit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/arrays/elementwise.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

template <class V>
using Lane = hn::TFromV<V>;

template <class V>
HWY_INLINE V all(V /*like*/, double value) {
  return hn::Set(hn::DFromV<V>(), static_cast<Lane<V>>(value));
}

template <class V, class Mask>
HWY_INLINE V truth(V like, Mask holds) {
  return hn::IfThenElseZero(holds, all(like, 1));
}

template <class V>
HWY_INLINE auto is_zero(V a) {
  return hn::Eq(a, all(a, 0));
}

template <class V>
HWY_INLINE auto within(V a, double low, double high) {
  return hn::And(hn::Ge(a, all(a, low)), hn::Le(a, all(a, high)));
}

/// `fast`, with the lanes that cannot be trusted taken from the C library's function of a.
template <class V, class Mask>
HWY_INLINE V patched(V a, V fast, Mask trusted, double (*exact)(double)) {
  const hn::DFromV<V> d;
  if (HWY_LIKELY(hn::AllTrue(d, trusted))) {
    return fast;
  }
  std::array<Lane<V>, lanes_of<Lane<V>>> values;
  hn::StoreU(a, d, values.data());
  for (Lane<V>& value : values) {
    value = static_cast<Lane<V>>(exact(value));
  }
  return hn::IfThenElse(trusted, fast, hn::LoadU(d, values.data()));
}

template <class V>
HWY_INLINE auto in_log_range(V a) {
  return within(a, std::numeric_limits<Lane<V>>::min(), std::numeric_limits<Lane<V>>::max());
}

/// A logarithm to another base, exact for the powers of that base.
template <class V>
HWY_INLINE V scaled_log(V a, double scale, double (*exact)(double)) {
  const V fast = hn::Mul(hn::Log(hn::DFromV<V>(), a), all(a, scale));
  const V doubt = hn::Mul(hn::Abs(fast), all(a, 4 * std::numeric_limits<Lane<V>>::epsilon()));
  const auto not_whole = hn::Ge(hn::Abs(hn::Sub(fast, hn::Round(fast))), doubt);
  return patched(a, fast, hn::And(in_log_range(a), not_whole), exact);
}

template <class V>
HWY_INLINE V round_half_away(V a) {
  const V whole = hn::Trunc(a);
  return hn::IfThenElse(hn::Ge(hn::Abs(hn::Sub(a, whole)), all(a, 0.5)),
                        hn::Add(whole, hn::CopySign(all(a, 1), a)), whole);
}

/// With the sign of the divisor.
template <class T>
T modulo(T a, T b) {
  const T rest = std::fmod(a, b);
  return rest == 0 ? std::copysign(rest, b) : rest + ((rest < 0) != (b < 0) ? b : 0);
}

/// Runs a kernel on less than a vector. The spare lanes hold 1, on which every function is quick.
template <class T>
HWY_NOINLINE void over_part(Operation::Kernel<T> kernel, std::array<const T*, 3> operands,
                            Index arity, Index first, T* out, Index count) {
  const hn::ScalableTag<T> d;
  std::array<std::array<T, lanes_of<T>>, 3> whole{};
  for (Index i = 0; i < arity; ++i) {
    hn::StoreU(hn::IfThenElse(hn::FirstN(d, count), load_some(d, operands[i] + first, count),
                              hn::Set(d, T{1})),
               d, whole[i].data());
  }
  kernel(whole[0].data(), whole[1].data(), whole[2].data(), whole[0].data(), lanes_of<T>);
  store_some(hn::LoadU(d, whole[0].data()), d, out + first, count);
}

template <class T, Index Arity, class Function>
void over_vectors(const T* a, const T* b, const T* c, T* out, Index count) {
  const hn::ScalableTag<T> d;
  static_assert(vector_room % lanes_of<T> == 0);
  const auto step = [&](Index at) HWY_ATTR {
    const auto first = hn::LoadU(d, a + at);
    if constexpr (Arity == 1) {
      hn::StoreU(Function()(d, first), d, out + at);
    } else if constexpr (Arity == 2) {
      hn::StoreU(Function()(first, hn::LoadU(d, b + at)), d, out + at);
    } else {
      hn::StoreU(Function()(first, hn::LoadU(d, b + at), hn::LoadU(d, c + at)), d, out + at);
    }
  };
  Index i = 0;
  for (; i + lanes_of<T> <= count; i += lanes_of<T>) {
    step(i);
  }
  if (i < count) {
    over_part<T>(over_vectors<T, Arity, Function>, {a, b, c}, Arity, i, out, count - i);
  }
}

template <class T, Index Arity, class Function>
void over_elements(const T* a, const T* b, const T* /*c*/, T* out, Index count) {
  for (Index i = 0; i < count; ++i) {
    if constexpr (Arity == 1) {
      out[i] = Function()(a[i]);
    } else {
      out[i] = Function()(a[i], b[i]);
    }
  }
}

template <Index Arity, class Function>
constexpr Operation vectors(std::string_view name, Function /*function*/) {
  return {name, Arity, lanes * sizeof(float), over_vectors<float, Arity, Function>,
          over_vectors<double, Arity, Function>};
}

template <Index Arity, class Function>
constexpr Operation elements(std::string_view name, Function /*function*/) {
  return {name, Arity, 1, over_elements<float, Arity, Function>,
          over_elements<double, Arity, Function>};
}

// clang-format off
constexpr std::array table{
    vectors<2>("+", [](auto a, auto b) HWY_ATTR { return hn::Add(a, b); }),
    vectors<2>("-", [](auto a, auto b) HWY_ATTR { return hn::Sub(a, b); }),
    vectors<2>("*", [](auto a, auto b) HWY_ATTR { return hn::Mul(a, b); }),
    vectors<2>("/", [](auto a, auto b) HWY_ATTR { return hn::Div(a, b); }),
    vectors<2>("<", [](auto a, auto b) HWY_ATTR { return truth(a, hn::Lt(a, b)); }),
    vectors<2>(">", [](auto a, auto b) HWY_ATTR { return truth(a, hn::Gt(a, b)); }),
    vectors<2>("<=", [](auto a, auto b) HWY_ATTR { return truth(a, hn::Le(a, b)); }),
    vectors<2>(">=", [](auto a, auto b) HWY_ATTR { return truth(a, hn::Ge(a, b)); }),
    vectors<2>("==", [](auto a, auto b) HWY_ATTR { return truth(a, hn::Eq(a, b)); }),
    vectors<2>("!=", [](auto a, auto b) HWY_ATTR { return truth(a, hn::Not(hn::Eq(a, b))); }),
    vectors<2>("&&", [](auto a, auto b) HWY_ATTR {
      return truth(a, hn::Not(hn::Or(is_zero(a), is_zero(b))));
    }),
    vectors<2>("||", [](auto a, auto b) HWY_ATTR {
      return truth(a, hn::Not(hn::And(is_zero(a), is_zero(b))));
    }),
    vectors<2>("min", [](auto a, auto b) HWY_ATTR { return lesser(a, b); }),
    vectors<2>("max", [](auto a, auto b) HWY_ATTR { return greater(a, b); }),
    vectors<3>("clip", [](auto a, auto b, auto c) HWY_ATTR { return lesser(greater(a, b), c); }),
    vectors<3>("?", [](auto a, auto b, auto c) HWY_ATTR { return hn::IfThenElse(is_zero(a), c, b); }),

    vectors<1>("+", [](auto, auto a) HWY_ATTR { return a; }),
    vectors<1>("-", [](auto, auto a) HWY_ATTR { return hn::Neg(a); }),
    vectors<1>("!", [](auto, auto a) HWY_ATTR { return truth(a, is_zero(a)); }),
    vectors<1>("abs", [](auto, auto a) HWY_ATTR { return hn::Abs(a); }),
    vectors<1>("square", [](auto, auto a) HWY_ATTR { return hn::Mul(a, a); }),
    vectors<1>("sqrt", [](auto, auto a) HWY_ATTR { return hn::Sqrt(a); }),
    vectors<1>("floor", [](auto, auto a) HWY_ATTR { return hn::Floor(a); }),
    vectors<1>("ceil", [](auto, auto a) HWY_ATTR { return hn::Ceil(a); }),
    vectors<1>("int", [](auto, auto a) HWY_ATTR { return hn::Trunc(a); }),
    vectors<1>("round", [](auto, auto a) HWY_ATTR { return round_half_away(a); }),
    vectors<1>("isnan", [](auto, auto a) HWY_ATTR { return truth(a, hn::IsNaN(a)); }),
    vectors<1>("isinf", [](auto, auto a) HWY_ATTR { return truth(a, hn::IsInf(a)); }),
    vectors<1>("isfinite", [](auto, auto a) HWY_ATTR { return truth(a, hn::IsFinite(a)); }),
    vectors<1>("sign", [](auto, auto a) HWY_ATTR {
      return hn::IfThenElse(hn::Gt(hn::Abs(a), all(a, 0)), hn::CopySign(all(a, 1), a), a);
    }),

    vectors<1>("exp", [](auto d, auto a) HWY_ATTR {
      const double normal = sizeof(Lane<decltype(a)>) == 8 ? 706 : 87;
      return patched(a, hn::Exp(d, a), within(a, -normal, normal), std::exp);
    }),
    vectors<1>("log", [](auto d, auto a) HWY_ATTR {
      return patched(a, hn::Log(d, a), in_log_range(a), std::log);
    }),
    vectors<1>("log2", [](auto, auto a) HWY_ATTR {
      return scaled_log(a, std::numbers::log2e, std::log2);
    }),
    vectors<1>("log10", [](auto, auto a) HWY_ATTR {
      return scaled_log(a, std::numbers::log10e, std::log10);
    }),
    vectors<1>("sin", [](auto d, auto a) HWY_ATTR {
      return patched(a, hn::Sin(d, a), within(a, -39000, 39000), std::sin);
    }),
    vectors<1>("cos", [](auto d, auto a) HWY_ATTR {
      return patched(a, hn::Cos(d, a), within(a, -39000, 39000), std::cos);
    }),
    vectors<1>("tanh", [](auto d, auto a) HWY_ATTR {
      return patched(a, hn::Tanh(d, a), hn::IsFinite(a), std::tanh);
    }),

    elements<1>("expm1", [](auto a) { return std::expm1(a); }),
    elements<1>("log1p", [](auto a) { return std::log1p(a); }),
    elements<1>("tan", [](auto a) { return std::tan(a); }),
    elements<1>("asin", [](auto a) { return std::asin(a); }),
    elements<1>("acos", [](auto a) { return std::acos(a); }),
    elements<1>("atan", [](auto a) { return std::atan(a); }),
    elements<1>("sinh", [](auto a) { return std::sinh(a); }),
    elements<1>("cosh", [](auto a) { return std::cosh(a); }),
    elements<1>("erf", [](auto a) { return std::erf(a); }),
    elements<1>("erfc", [](auto a) { return std::erfc(a); }),
    elements<1>("probit", [](auto a) { return static_cast<decltype(a)>(probit(a)); }),
    elements<2>("pow", [](auto a, auto b) { return std::pow(a, b); }),
    elements<2>("atan2", [](auto a, auto b) { return std::atan2(a, b); }),
    elements<2>("hypot", [](auto a, auto b) { return std::hypot(a, b); }),
    elements<2>("fmod", [](auto a, auto b) { return std::fmod(a, b); }),
    elements<2>("%", [](auto a, auto b) { return modulo(a, b); })};
// clang-format on

std::span<const Operation> operations() { return table; }

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(operations);

const Operation* find_operation(std::string_view name, Index arity) {
  for (const Operation& operation : HWY_DYNAMIC_DISPATCH(operations)()) {
    if (operation.name == name && operation.arity == arity) {
      return &operation;
    }
  }
  return nullptr;
}

}  // namespace mess::kernels
#endif
