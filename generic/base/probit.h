#pragma once

#include <optional>

namespace mess {

/// The normal deviate: the x with Phi(x) = p. A value near it saves steps.
double probit(double p, std::optional<double> near = std::nullopt);

}  // namespace mess
