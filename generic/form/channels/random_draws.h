// Seeded draws of the channel simulator's parameters. They are the same with any C++ library,
// which the standard's distributions are not.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <random>

#include "mx/sampling/random.h"

namespace mess::form {

class Dice {
 public:
  explicit Dice(Index seed) : engine_(seed) {}

  /// A seed for one stage, so that what it draws does not move the draws of the others.
  Index seed() { return static_cast<Index>(engine_()); }

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }
  bool chance(double probability) { return between(0, 1) < probability; }

  /// Repeating a choice makes it likelier.
  template <class T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[engine_() % choices.size()];
  }

  /// A float column of white Gaussian noise, with unit variance.
  Matrix noise(Index count, double rate) {
    return mx::random(count, 1, {{Type::f32, rate}, mx::Distribution::normal, seed()});
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace mess::form
