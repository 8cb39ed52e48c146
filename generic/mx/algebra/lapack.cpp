#include "mx/algebra/lapack.h"

#include <algorithm>

#include "base/cancel.h"
#include "memory/buffer.h"
#include "mx/arrays/shape.h"

namespace mess::mx {
namespace {

/// LAPACK counts in 32 bits, and its workspace holds several squares.
lapack_int checked_side(Index side, Index other) {
  require(side * other < 400'000'000, Fault::limit, "a matrix of ", side * other,
          " elements is too large to factorise");
  return static_cast<lapack_int>(side);
}

}  // namespace

void* lapack_library() {
  static void* const library = [] {
    // OpenBLAS maps its buffer in the first call, and tries for ever if it cannot.
    require_address_space(2.5e8);
    // LAPACKE takes whichever BLAS is loaded already. The system's own may start threads, which
    // would compete with ours.
    dlopen(MESS_SERIAL_BLAS "/libblas.so.3", RTLD_LAZY | RTLD_LOCAL);
    dlopen(MESS_SERIAL_BLAS "/liblapack.so.3", RTLD_LAZY | RTLD_LOCAL);
    void* lapacke = dlopen("liblapacke.so.3", RTLD_LAZY | RTLD_LOCAL);
    require(lapacke != nullptr, Fault::limit,
            "cannot load LAPACKE: install the packages liblapacke and libopenblas0-serial");
    double one = 1;
    LOADED_FUNCTION(lapacke, LAPACKE_dpotrf)(LAPACK_COL_MAJOR, 'L', 1, &one, 1);
    return lapacke;
  }();
  return library;
}

std::unique_lock<std::timed_mutex> lapack_turn() {
  static std::timed_mutex calling;
  while (!calling.try_lock_for(std::chrono::milliseconds(5))) {
    check_cancelled();
  }
  return {calling, std::adopt_lock};
}

lapack_int checked_info(lapack_int info) {
  require(info >= 0, Fault::limit, "out of memory");
  return info;
}

Columns::Columns(Index height, Index width)
    : rows(checked_side(height, width)),
      cols(checked_side(width, height)),
      transposed_(width, height, Type::f64) {}

Columns::Columns(const Matrix& x)
    : rows(checked_side(x.rows(), x.cols())),
      cols(checked_side(x.cols(), x.rows())),
      transposed_(transpose(x).as(Type::f64)) {
  if (transposed_.row<double>() == x.row<double>()) {  // a vector shares its elements
    transposed_ = mx::rows(transposed_, 0, cols);
  }
}

Matrix Columns::matrix() const { return transpose(transposed_); }

}  // namespace mess::mx
