#include "mx/make.h"

#include <cmath>
#include <limits>

#include "base/machine.h"
#include "base/parallel.h"
#include "mx/axis.h"
#include "mx/evaluate.h"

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

/// A column of first + r step, computed in double.
Matrix counting(double first, double step, Index count, const MakeOptions& options) {
  Matrix result(count, 1, options.type, options.rate);
  with_type(options.type, [&]<class T>() {
    parallel_blocks(count, 65536, [&](Index top, Index size) {
      T* const out = result.writable_row<T>(top);
      for (int r = 0; r < static_cast<int>(size); ++r) {  // vectors convert int, but not Index
        out[r] = static_cast<T>(first + (static_cast<double>(top) + r) * step);
      }
    });
  });
  return result;
}

/// A square with the vector's elements on its diagonal.
Matrix with_diagonal(const Matrix& vector) {
  Matrix result(vector.size(), vector.size(), vector.type());
  with_type(vector.type(), [&]<class T>() {
    parallel_blocks(vector.size(), lines_per_task(vector.size()), [&](Index first, Index count) {
      std::fill_n(result.writable_row<T>(first), count * vector.size(), T{0});
      for (Index r = first; r < first + count; ++r) {
        result.writable_row<T>(r)[r] = vector.row<T>()[r];
      }
    });
  });
  return result;
}

Matrix finished(const Matrix& x, const MakeOptions& options) {
  return x.as(options.type).with_rate(options.rate);
}

}  // namespace

Matrix full(Index rows, Index cols, double value, const MakeOptions& options) {
  return Matrix::filled(rows, cols, value, options.type).with_rate(options.rate);
}

Matrix identity(Index size, const MakeOptions& options) {
  require_allocatable(static_cast<double>(size) * static_cast<double>(size));
  return with_diagonal(Matrix::filled(size, 1, 1, options.type)).with_rate(options.rate);
}

Matrix diagonal(const Matrix& x) {
  if (!x.is_vector()) {
    const auto element = [&](Index r, Index /*c*/) { return x.at(r, r); };
    return tabulate(std::min(x.rows(), x.cols()), 1, element).as(x.type());
  }
  return with_diagonal(x);
}

Matrix range(double start, double stop, const RangeOptions& options) {
  const double count = std::ceil((stop - start) / options.step);
  require(std::isfinite(count) && std::isfinite(options.step), Fault::value, "cannot count from ",
          start, " to ", stop, " in steps of ", options.step);
  require_allocatable(count);  // so that it fits an Index
  return counting(start, options.step, static_cast<Index>(std::max(count, 0.0)), options);
}

Matrix linspace(double first, double last, Index count, const MakeOptions& options) {
  require(std::isfinite(last - first), Fault::value, "cannot space values from ", first, " to ",
          last);
  const double step = (last - first) / static_cast<double>(std::max<Index>(count - 1, 1));
  Matrix result = counting(first, step, count, options);
  if (count > 1) {
    with_type(options.type,
              [&]<class T>() { *result.writable_row<T>(count - 1) = static_cast<T>(last); });
  }
  return result;
}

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
