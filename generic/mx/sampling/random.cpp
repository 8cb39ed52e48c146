#include "mx/sampling/random.h"

#include <limits>

#include "mx/formulas/evaluate.h"
#include "threads/parallel.h"

namespace mess::mx {
namespace {

/// Output `position` of the SplitMix64 generator, which can start anywhere.
std::uint64_t split_mix(std::uint64_t seed, std::uint64_t position) {
  std::uint64_t z = seed + (position + 1) * 0x9E3779B97F4A7C15U;
  z = (z ^ z >> 30U) * 0xBF58476D1CE4E5B9U;
  z = (z ^ z >> 27U) * 0x94D049BB133111EBU;
  return z ^ z >> 31U;
}

/// Only as many bits as the type holds, so that nothing rounds up to 1.
Matrix uniform(Index rows, Index cols, Type type, std::uint64_t seed) {
  Matrix result(rows, cols, type);
  with_type(type, [&]<class T>() {
    constexpr int bits = std::numeric_limits<T>::digits;
    constexpr T unit = T{1} / static_cast<T>(Index{1} << bits);
    parallel_blocks(result.size(), 65536, [&](Index first, Index count) {
      T* out = result.writable_row<T>();
      for (Index i = first; i < first + count; ++i) {
        out[i] = unit * static_cast<T>(static_cast<Index>(split_mix(seed, i) >> (64 - bits)));
      }
    });
  });
  return result;
}

Matrix finished(const Matrix& x, const MakeOptions& options) {
  return x.as(options.type).with_rate(options.rate);
}

}  // namespace

Matrix random(Index rows, Index cols, const RandomOptions& options) {
  const auto stream = [&](Index number, Type type) {
    return uniform(rows, cols, type, split_mix(options.seed, number));
  };
  if (options.distribution == Distribution::uniform) {
    return finished(stream(0, options.type), options);
  }
  static const auto box_muller =
      std::make_shared<const Formula>("sqrt(-2 * log(1 - $u)) * cos(2 * pi * $v)");
  return finished(evaluate({box_muller, {stream(0, Type::f64), stream(1, Type::f64)}}), options);
}

}  // namespace mess::mx
