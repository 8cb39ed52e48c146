// Prints the single-precision operations a second that one core can do: nothing but multiply-adds,
// in the widest vectors that the kernels use.
#include <chrono>
#include <iostream>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "../tests/bench/peak.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

double operations_per_second() {
  constexpr Index chains = 12;
  constexpr Index steps = 1000000;
  volatile float opaque = 0.5F;  // so that the compiler can neither fold the sums nor drop them
  const Vector half = hn::Set(floats, opaque);
  Vector sums[chains];
  MESS_UNROLL
  for (auto& sum : sums) {
    sum = hn::Set(floats, opaque);
  }
  const auto start = std::chrono::steady_clock::now();
  for (Index step = 0; step < steps; ++step) {
    MESS_UNROLL
    for (auto& sum : sums) {
      sum = hn::MulAdd(sum, half, half);
    }
  }
  MESS_UNROLL
  for (const auto& sum : sums) {
    opaque = hn::GetLane(sum);
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return 2.0 * chains * steps * lanes / taken.count();
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(operations_per_second);

double peak() {
  double best = 0;
  for (int turn = 0; turn < 200; ++turn) {
    best = std::max(best, HWY_DYNAMIC_DISPATCH(operations_per_second)());
  }
  return best;
}

}  // namespace mess::kernels

int main() { std::cout << mess::kernels::peak() << '\n'; }
#endif
