// LAPACK, through LAPACKE on the serial OpenBLAS. It loads at the first call.
#pragma once

#include <complex>
#include <mutex>

#define LAPACK_COMPLEX_CUSTOM
#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

#include "base/loaded.h"
#include "data/matrix.h"

/// Calls a routine on matrices that lie by columns, and returns its `info`.
#define LAPACK(routine, ...)                                                         \
  checked_info((lapack_turn(), LOADED_FUNCTION(lapack_library(), LAPACKE_##routine)( \
                                   LAPACK_COL_MAJOR, __VA_ARGS__)))

namespace mess::mx {

/// Fails if it is not installed.
void* lapack_library();

/// Debian's serial OpenBLAS hands one buffer to calls that overlap, and they then give wrong
/// results. So calls take turns. The wait can be cancelled.
std::unique_lock<std::timed_mutex> lapack_turn();

/// Fails if it is negative, which with valid arguments means that memory ran out.
lapack_int checked_info(lapack_int info);

/// A matrix of doubles as LAPACK takes it: by columns, and free to be overwritten.
class Columns {
 public:
  /// Uninitialised.
  Columns(Index height, Index width);
  explicit Columns(const Matrix& x);

  double* data() { return transposed_.writable_row<double>(); }
  double& operator()(Index r, Index c) { return data()[c * rows + r]; }
  const Matrix& transposed() const { return transposed_; }
  Matrix matrix() const;

  const lapack_int rows;
  const lapack_int cols;

 private:
  Matrix transposed_;
};

}  // namespace mess::mx
