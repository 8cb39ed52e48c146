// A row-major matrix of float or double. Rows are frames. Copies share their elements, so only the
// function that makes a matrix writes to it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/description.h"
#include "base/error.h"

namespace mess {

enum class Type { f32, f64 };
inline std::vector<std::string> names_of(Type /*type*/) { return {"float", "double"}; }

template <class T>
constexpr Type type_of = std::is_same_v<T, float> ? Type::f32 : Type::f64;

constexpr Type promoted(Type a, Type b) { return a == Type::f64 ? a : b; }

/// Calls `body.operator()<T>()` with T the C++ type of the elements.
template <class Body>
decltype(auto) with_type(Type type, Body&& body) {
  return type == Type::f32 ? body.template operator()<float>() : body.template operator()<double>();
}

class Matrix {
 public:
  static constexpr Kind kind{"mx", "matrix"};

  Matrix() : Matrix(0, 0, Type::f64) {}
  /// Uninitialised. `rate` is rows per second, or 0 for none.
  Matrix(Index rows, Index cols, Type type, double rate = 0);

  static Matrix filled(Index rows, Index cols, double value, Type type = Type::f64);
  static Matrix column(std::span<const double> values);

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  Index size() const { return rows_ * cols_; }
  Type type() const { return type_; }
  double rate() const { return rate_; }
  bool is_vector() const { return rows_ == 1 || cols_ == 1; }

  /// The elements from the start of a row on. T must be the element type.
  template <class T>
  const T* row(Index r = 0) const {
    return static_cast<const T*>(elements_) + r * cols_;
  }
  template <class T>
  T* writable_row(Index r = 0) {
    return static_cast<T*>(elements_) + r * cols_;
  }

  /// One element of either type; for use outside hot loops.
  double at(Index r, Index c) const {
    return type_ == Type::f32 ? row<float>(r)[c] : row<double>(r)[c];
  }
  /// All elements, row after row.
  std::vector<double> values() const;

  Matrix as(Type type) const;
  Matrix with_rate(double rate) const;
  /// The same elements in another shape, without a rate.
  Matrix reshaped(Index rows, Index cols) const;

  /// A bound on every element's magnitude, which saves scanning them again: NaN until one is set.
  double known_bound() const;
  void set_known_bound(double bound) const;

  /// "rows x cols", for messages.
  std::string shape() const;
  Index bytes() const { return size() * (type_ == Type::f32 ? 4 : 8); }
  Facts facts() const;

 private:
  struct Storage;

  Index rows_;
  Index cols_;
  Type type_;
  double rate_;
  std::shared_ptr<Storage> storage_;
  void* elements_;
};

using Matrices = std::vector<Matrix>;

/// A rows x cols matrix of doubles with the elements `element(r, c)`.
template <class Element>
Matrix tabulate(Index rows, Index cols, const Element& element) {
  Matrix result(rows, cols, Type::f64);
  for (Index r = 0; r < rows; ++r) {
    for (Index c = 0; c < cols; ++c) {
      result.writable_row<double>(r)[c] = element(r, c);
    }
  }
  return result;
}

/// Values that single-precision kernels can square and sum without overflow.
constexpr double largest_squarable = 1e12;

/// Fails, naming the place, if an element is NaN, infinite or larger than `limit` in magnitude.
void require_finite(const Matrix& x, std::string_view what, double limit = 1e300);

/// Fails unless the matrix is one row or one column, and not empty.
void require_vector(const Matrix& x, std::string_view what);

/// The rate of `x`; fails if it has none.
double required_rate(const Matrix& x, std::string_view what);

/// The rate that two matrices share, where 0 agrees with any; fails if they differ.
double common_rate(double a, double b);

}  // namespace mess
