#include "kernels/signal/energy.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/signal/energy.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

/// Calls add(first, size) for each vector of `count` elements; only the last may be short.
template <class Add>
HWY_INLINE void for_each_vector(Index count, const Add& add) {
  Index i = 0;
  for (; i + lanes <= count; i += lanes) {
    add(i, lanes);
  }
  if (i < count) {
    add(i, count - i);
  }
}

HWY_INLINE Vector first_lanes(Vector v, Index size) {
  return size < lanes ? hn::IfThenElseZero(hn::FirstN(floats, size), v) : v;
}

constexpr Index group = 4;  // frames that share each load of the window

HWY_INLINE std::array<float, group> energies(const std::array<const float*, group>& frames,
                                             std::span<const float> window) {
  Vector sums[group];
  Vector means[group];
  // Summed from the first sample, the mean of a constant frame is exact.
  MESS_UNROLL
  for (Index i = 0; i < group; ++i) {
    sums[i] = hn::Zero(floats);
    means[i] = hn::Set(floats, frames[i][0]);
  }
  for_each_vector(std::ssize(window), [&](Index n, Index size) HWY_ATTR {
    MESS_UNROLL
    for (Index i = 0; i < group; ++i) {
      sums[i] = hn::Add(
          sums[i], first_lanes(hn::Sub(load_some(floats, frames[i] + n, size), means[i]), size));
    }
  });
  MESS_UNROLL
  for (Index i = 0; i < group; ++i) {
    means[i] = hn::MulAdd(hn::SumOfLanes(floats, sums[i]),
                          hn::Set(floats, 1 / static_cast<float>(window.size())), means[i]);
    sums[i] = hn::Zero(floats);
  }
  for_each_vector(std::ssize(window), [&](Index n, Index size) HWY_ATTR {
    const Vector weights = load_some(floats, &window[n], size);
    MESS_UNROLL
    for (Index i = 0; i < group; ++i) {
      const Vector x = hn::Mul(weights, hn::Sub(load_some(floats, frames[i] + n, size), means[i]));
      sums[i] = hn::MulAdd(x, x, sums[i]);
    }
  });
  return {sum_lanes(floats, sums[0]), sum_lanes(floats, sums[1]), sum_lanes(floats, sums[2]),
          sum_lanes(floats, sums[3])};
}

void decibels(const float* samples, Index shift, std::span<const float> window, Index count,
              float* out) {
  for (Index t = 0; t < count; t += group) {
    std::array<const float*, group> frames;
    for (Index i = 0; i < group; ++i) {
      frames[i] = samples + std::min(t + i, count - 1) * shift;
    }
    std::copy_n(energies(frames, window).begin(), std::min(group, count - t), out + t);
  }
  const Vector least = hn::Set(floats, 1e-20F);
  for (Index t = 0; t < count; t += lanes) {
    const Vector energy = hn::Max(load_some(floats, out + t, count - t), least);
    const Vector level = hn::Mul(hn::Log10(floats, energy), hn::Set(floats, 10.0F));
    store_some(hn::IfThenElse(hn::Gt(energy, least), level, hn::Set(floats, silent_decibels)),
               floats, out + t, count - t);
  }
}

template <class Weight>
HWY_INLINE WeightedSums weighted_sums(std::span<const float> x, float origin,
                                      const Weight& weight) {
  Vector count = hn::Zero(floats);
  Vector first = count;
  Vector second = count;
  for_each_vector(std::ssize(x), [&](Index i, Index size) HWY_ATTR {
    const Vector u = hn::Sub(load_some(floats, &x[i], size), hn::Set(floats, origin));
    const Vector w = first_lanes(weight(u), size);
    const Vector weighted = hn::Mul(w, u);
    count = hn::Add(count, w);
    first = hn::Add(first, weighted);
    second = hn::MulAdd(weighted, u, second);
  });
  return {sum_lanes(floats, count), sum_lanes(floats, first), sum_lanes(floats, second)};
}

WeightedSums weigh(std::span<const float> x, float origin, float a, float b, float c) {
  const Vector one = hn::Set(floats, 1.0F);
  return weighted_sums(x, origin, [&](Vector u) HWY_ATTR {
    const Vector logit =
        hn::MulAdd(hn::MulAdd(hn::Set(floats, a), u, hn::Set(floats, b)), u, hn::Set(floats, c));
    const Vector odds = exp_nonpositive(hn::Neg(hn::Abs(logit)));
    return hn::Div(hn::IfThenElse(hn::Gt(logit, hn::Zero(floats)), one, odds), hn::Add(one, odds));
  });
}

WeightedSums weigh_above(std::span<const float> x, float origin, float least) {
  return weighted_sums(x, origin, [&](Vector u) HWY_ATTR {
    return hn::IfThenElseZero(hn::Gt(u, hn::Set(floats, least)), hn::Set(floats, 1.0F));
  });
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(decibels);
HWY_EXPORT(weigh);
HWY_EXPORT(weigh_above);

void frame_decibels(const float* samples, Index shift, std::span<const float> window, Index count,
                    float* out) {
  HWY_DYNAMIC_DISPATCH(decibels)(samples, shift, window, count, out);
}

WeightedSums sums_above(std::span<const float> x, float origin, float least) {
  return HWY_DYNAMIC_DISPATCH(weigh_above)(x, origin, least);
}

WeightedSums logistic_sums(std::span<const float> x, float origin, float a, float b, float c) {
  return HWY_DYNAMIC_DISPATCH(weigh)(x, origin, a, b, c);
}

}  // namespace mess::kernels
#endif
