#include "base/probit.h"

#include <cmath>
#include <numbers>

namespace mess {

double probit(double p, std::optional<double> near) {
  if (p > 0.5) {
    return -probit(1 - p, near ? std::optional(-*near) : near);
  }
  if (!(p > 0 && p < 0.5)) {
    return p == 0 ? -HUGE_VAL : p == 0.5 ? 0 : std::nan("");
  }
  if (p < 1e-300) {
    // Phi would underflow, but here it is exp(-x^2 / 2) (1 - 1 / x^2) / sqrt(2 pi x^2).
    double square = -2 * std::log(p);
    for (int step = 0; step < 4; ++step) {
      square = -2 * std::log(p) - std::log(2 * std::numbers::pi * square) - 2 / square;
    }
    return -std::sqrt(square);
  }
  // Newton's method on log Phi, which is concave, so the steps rise steadily from below the root.
  double x = near.value_or(-std::sqrt(-2 * std::log(p)));
  for (double step = 1; std::abs(step) > 1e-8; x += step) {
    const double share = std::erfc(-x / std::numbers::sqrt2) / 2;
    step = std::log(p / share) * share * std::sqrt(2 * std::numbers::pi) * std::exp(x * x / 2);
  }
  return x;
}

}  // namespace mess
