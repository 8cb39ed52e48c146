#include "data/matrix.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "base/cancel.h"
#include "kernels/arrays/bounds.h"
#include "memory/buffer.h"
#include "memory/machine.h"

namespace mess {
namespace {

double checked_rate(double rate) {
  require(rate == 0 || (rate >= 1e-9 && rate <= 1e9), Fault::rate,
          "a rate must be between 1e-9 and 1e9 rows per second, not ", rate);
  return rate;
}

}  // namespace

struct Matrix::Storage {
  explicit Storage(Memory elements) : memory(std::move(elements)) {}

  Memory memory;
  std::atomic<double> bound{std::numeric_limits<double>::quiet_NaN()};
};

Matrix::Matrix(Index rows, Index cols, Type type, double rate)
    : rows_(rows),
      cols_(cols),
      type_(type),
      rate_(checked_rate(rate)),
      storage_(std::make_shared<Storage>(allocate(rows, cols, type == Type::f32 ? 4 : 8))),
      elements_(storage_->memory.get()) {}

double Matrix::known_bound() const { return storage_->bound.load(std::memory_order_relaxed); }

void Matrix::set_known_bound(double bound) const {
  storage_->bound.store(bound, std::memory_order_relaxed);
}

Matrix Matrix::filled(Index rows, Index cols, double value, Type type) {
  Matrix result(rows, cols, type);
  with_type(type, [&]<class T>() {
    constexpr Index at_once = 4096;
    for (Index first = 0; first < result.size(); first += at_once) {
      check_cancelled(first / at_once);
      std::fill_n(result.writable_row<T>() + first, std::min(at_once, result.size() - first),
                  static_cast<T>(value));
    }
  });
  return result;
}

Matrix Matrix::column(std::span<const double> values) {
  Matrix result(std::ssize(values), 1, Type::f64);
  std::copy(values.begin(), values.end(), result.writable_row<double>());
  return result;
}

std::vector<double> Matrix::values() const {
  return with_type(type_, [&]<class T>() { return std::vector<double>(row<T>(), row<T>(rows_)); });
}

Matrix Matrix::as(Type type) const {
  if (type == type_) {
    return *this;
  }
  Matrix result(rows_, cols_, type, rate_);
  if (type == Type::f32) {
    std::copy_n(row<double>(), size(), result.writable_row<float>());
  } else {
    std::copy_n(row<float>(), size(), result.writable_row<double>());
  }
  return result;
}

Matrix Matrix::with_rate(double rate) const {
  Matrix result = *this;
  result.rate_ = checked_rate(rate);
  return result;
}

Matrix Matrix::reshaped(Index rows, Index cols) const {
  Index count = 0;
  require(rows >= 0 && cols >= 0 && !__builtin_mul_overflow(rows, cols, &count) && count == size(),
          Fault::shape, "cannot reshape ", rows_, " x ", cols_, " to ", rows, " x ", cols);
  require_allocatable(static_cast<double>(std::max(rows, cols)));
  Matrix result = with_rate(0);
  result.rows_ = rows;
  result.cols_ = cols;
  return result;
}

std::string Matrix::shape() const { return std::to_string(rows_) + " x " + std::to_string(cols_); }

Facts Matrix::facts() const {
  return {{"rows", rows_},
          {"cols", cols_},
          {"type", names_of(type_)[static_cast<std::size_t>(type_)]},
          {"rate", rate_}};
}

void require_finite(const Matrix& x, std::string_view what, double limit) {
  if (x.known_bound() <= limit) {
    return;
  }
  const Index bad = with_type(x.type(), [&]<class T>() {
    const auto bound = static_cast<T>(std::min<double>(limit, std::numeric_limits<T>::max()));
    return kernels::first_beyond(x.row<T>(), x.size(), bound);
  });
  if (bad == x.size()) {
    x.set_known_bound(limit);
    return;
  }
  const Index r = bad / x.cols();
  const Index c = bad % x.cols();
  const double value = x.at(r, c);
  const std::string name = std::isnan(value)   ? "NaN"
                           : std::isinf(value) ? "an infinite value"
                                               : text("a value too large to use, ", value, ",");
  fail(Fault::value, "found ", name, " in ", what, " at row ", r, ", column ", c);
}

void require_vector(const Matrix& x, std::string_view what) {
  require(x.size() > 0, Fault::empty, what, " must not be empty");
  require(x.is_vector(), Fault::shape, what, " must be one row or one column, not ", x.rows(),
          " x ", x.cols());
}

double required_rate(const Matrix& x, std::string_view what) {
  require(x.rate() > 0, Fault::rate, what, " has no rate: give it one with -rate or \"mx rate\"");
  return x.rate();
}

double common_rate(double a, double b) {
  require(a == 0 || b == 0 || std::abs(a - b) <= 1e-9 * a, Fault::rate, "the rates differ: ", a,
          " and ", b, " Hz");
  return a > 0 ? a : b;
}

}  // namespace mess
