// Seeded inputs and comparisons for the tests.
#pragma once

#include <functional>
#include <string>

#include "catch.h"
#include "data/matrix.h"

namespace mess::test {

/// Runs the body once for each instruction set that this processor has.
void on_every_target(const std::function<void()>& body);

/// Standard normal elements.
Matrix noise(Index rows, Index cols, unsigned seed, Type type = Type::f64);

/// Synthetic audio at 8 kHz: harmonic bursts of 0.3 s every 0.5 s, over noise 40 dB below them.
Matrix bursts(Index samples, unsigned seed);

Matrix matrix(std::initializer_list<std::initializer_list<double>> rows);

/// The elements through a function, with the type and rate kept.
Matrix mapped(const Matrix& x, const std::function<double(double)>& function);

/// The greatest difference between elements; infinite if the shapes differ or one is NaN.
double distance(const Matrix& a, const Matrix& b);

/// "CATEGORY: message" of the error that the body raises, or "none".
std::string error_of(const std::function<void()>& body);

inline bool mentions(const std::string& message, const std::string& part) {
  return message.find(part) != std::string::npos;
}

}  // namespace mess::test
