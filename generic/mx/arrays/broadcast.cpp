#include "mx/arrays/broadcast.h"

#include <algorithm>

namespace mess::mx {

Layout layout_of(const Value& value) {
  const Matrix* x = std::get_if<Matrix>(&value);
  return x != nullptr ? Layout{x->rows(), x->cols(), x->type(), x->rate()} : Layout{};
}

Layout combined(const Layout& a, const Layout& b) {
  // A row that is repeated is no longer a moment in time, so its rate does not count.
  const double rate = a.rows != b.rows && a.rows == 1   ? b.rate
                      : a.rows != b.rows && b.rows == 1 ? a.rate
                                                        : common_rate(a.rate, b.rate);
  const auto fit = [](Index m, Index n) { return m == n || m == 1 || n == 1; };
  require(fit(a.rows, b.rows) && fit(a.cols, b.cols), Fault::shape, "cannot combine ", a.rows,
          " x ", a.cols, " with ", b.rows, " x ", b.cols);
  return {a.rows == 1 ? b.rows : a.rows, a.cols == 1 ? b.cols : a.cols, promoted(a.type, b.type),
          rate};
}

Matrix as_matrix(const Value& value) {
  const Matrix* x = std::get_if<Matrix>(&value);
  return x != nullptr ? *x : Matrix::filled(1, 1, std::get<double>(value));
}

template <class T>
void spread(const Value& value, Index cols, Index first, Index count, T* out) {
  const Matrix* x = std::get_if<Matrix>(&value);
  if (x == nullptr || x->size() == 1) {
    std::fill_n(out, count, static_cast<T>(x != nullptr ? x->at(0, 0) : std::get<double>(value)));
    return;
  }
  with_type(x->type(), [&]<class From>() {
    if (x->rows() != 1 && x->cols() == cols) {
      std::copy_n(x->row<From>() + first, count, out);
      return;
    }
    for (Index r = first / cols, c = first % cols; count > 0; ++r, c = 0) {
      const Index run = std::min(count, cols - c);
      if (x->rows() == 1) {
        std::copy_n(x->row<From>() + c, run, out);
      } else {
        std::fill_n(out, run, static_cast<T>(*x->row<From>(r)));
      }
      out += run;
      count -= run;
    }
  });
}

template void spread(const Value&, Index, Index, Index, float*);
template void spread(const Value&, Index, Index, Index, double*);

Matrix broadcast(const Value& value, const Layout& to) {
  const Layout from = layout_of(value);
  require((from.rows == to.rows || from.rows == 1) && (from.cols == to.cols || from.cols == 1),
          Fault::shape, "cannot fill ", to.rows, " x ", to.cols, " with ", from.rows, " x ",
          from.cols);
  Matrix result(to.rows, to.cols, to.type, to.rate);
  if (result.size() > 0) {
    with_type(to.type, [&]<class T>() {
      spread(value, to.cols, 0, result.size(), result.writable_row<T>());
    });
  }
  return result;
}

}  // namespace mess::mx
