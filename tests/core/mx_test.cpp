// The kernels of Mx on every instruction set, against the C library. tests/tcl/mx.test has the
// rest.
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "mx/algebra/product.h"
#include "mx/arrays/make.h"
#include "mx/arrays/order.h"
#include "mx/arrays/reduce.h"
#include "mx/arrays/shape.h"
#include "mx/arrays/slice.h"
#include "mx/formulas/evaluate.h"
#include "mx/fourier/columns.h"
#include "support.h"

namespace mess::test {
namespace {

/// Both signs of every kind of number: around each function's limits, and across all magnitudes.
Matrix awkward_column(Type type) {
  std::vector<double> values{0,   0.5,   1,   1.5, 2.5,  8,      1000,  0.49999999999999994,
                             87,  88.5,  89,  103, 706,  709.5,  710,   745,
                             4e4, 1e-40, 1e9, NAN, 3e38, 1e-310, 1e308, HUGE_VAL};
  for (int step = -900; step <= 900; ++step) {
    values.push_back(std::exp(step / 61.0));
  }
  const auto element = [&](Index r, Index /*c*/) { return (r % 2 == 0 ? 1 : -1) * values[r / 2]; };
  return tabulate(2 * std::ssize(values), 1, element).as(type);
}

/// To 4 epsilon, relative to the larger of the result and `least`.
void check_function(const char* formula, double (*exact)(double), Type type, double least = 0) {
  const Matrix x = awkward_column(type);
  const Matrix got = mx::evaluate({std::make_shared<const mx::Formula>(formula), {x}});
  const Matrix wanted = mapped(x, exact);
  const double epsilon = type == Type::f32 ? 0x1p-23 : 0x1p-52;
  std::string miss;
  for (Index r = 0; r < x.rows(); ++r) {
    const double a = got.at(r, 0);
    const double b = wanted.at(r, 0);
    const bool close =
        std::isfinite(b) && std::abs(a - b) <= 4 * epsilon * std::max(std::abs(b), least);
    if (!(a == b || close || (std::isnan(a) && std::isnan(b)))) {
      miss = text(formula, " at ", x.at(r, 0), " gives ", a, ", off by ", a - b);
    }
  }
  INFO(miss);
  CHECK(miss.empty());
}

double truth(bool holds) { return holds ? 1 : 0; }

TEST_CASE("element-wise functions follow the C library, also at its edges") {
  const std::pair<const char*, double (*)(double)> functions[] = {
      {"exp($x)", std::exp},
      {"log($x)", std::log},
      {"log2($x)", std::log2},
      {"log10($x)", std::log10},
      {"tanh($x)", std::tanh},
      {"sqrt($x)", std::sqrt},
      {"floor($x)", std::floor},
      {"ceil($x)", std::ceil},
      {"int($x)", std::trunc},
      {"round($x)", std::round},
      {"sign($x)", [](double v) { return std::isnan(v) ? v : truth(v > 0) - truth(v < 0); }},
      {"clip($x, -1, 2)", [](double v) { return std::clamp(v, -1.0, 2.0); }},
      {"min(1, $x)", [](double v) { return std::min(v, 1.0); }},
      {"$x != 1", [](double v) { return truth(v != 1); }},
      {"$x >= 1 || $x <= -8", [](double v) { return truth(v >= 1 || v <= -8); }},
      {"$x ? 2 : !$x", [](double v) { return v != 0 ? 2.0 : 1.0; }},
      {"isinf($x)", [](double v) { return truth(std::isinf(v)); }},
      {"isfinite($x)", [](double v) { return truth(std::isfinite(v)); }}};
  on_every_target([&] {
    for (const Type type : {Type::f32, Type::f64}) {
      for (const auto& function : functions) {
        check_function(function.first, function.second, type);
      }
      check_function("sin($x)", std::sin, type, 1);
      check_function("cos($x)", std::cos, type, 1);
    }
  });
}

TEST_CASE("folds of counting numbers have their closed forms") {
  on_every_target([] {
    for (const Index cols : {1, 3, 19, 67}) {
      const auto counting = [](Index r, Index c) { return static_cast<double>(r + c); };
      const Matrix x = tabulate(1001, cols, counting).as(Type::f32);
      const auto row = [&](double first) {
        return mapped(tabulate(1, cols, counting), [&](double c) { return first + c; });
      };
      CHECK(distance(mx::mean(x, {}), row(500)) == 0);
      CHECK(distance(mx::minimum(x, {}), row(0)) == 0);
      CHECK(distance(mx::maximum(x.as(Type::f64), {}), row(1000)) == 0);
      CHECK(distance(mx::variance(x, {}), Matrix::filled(1, cols, (1001 * 1001 - 1) / 12.0)) == 0);
    }
  });
}

Matrix turned(const Matrix& x) {
  return tabulate(x.cols(), x.rows(), [&](Index r, Index c) { return x.at(c, r); }).as(x.type());
}

/// Equal, where NaN equals NaN.
bool same(const Matrix& a, const Matrix& b) {
  const auto plain = [](double v) { return std::isnan(v) ? 1e30 : std::clamp(v, -1e20, 1e20); };
  return a.type() == b.type() && distance(mapped(a, plain), mapped(b, plain)) == 0;
}

/// Whole numbers with many ties; with `wild` 1 also infinities, and with 2 also NaN.
Matrix tied(Index rows, Index cols, Type type, int wild) {
  return mapped(noise(rows, cols, 7, type), [&](double v) {
    return wild > 1 && v > 2.6             ? NAN
           : wild > 0 && std::abs(v) > 2.3 ? v * HUGE_VAL
                                           : std::round(9 * v);
  });
}

/// The positions that sort each row, by the standard library, with NaN last.
Matrix row_orders(const Matrix& x, double sign) {
  std::vector<double> all;
  for (Index r = 0; r < x.rows(); ++r) {
    std::vector<Index> order(x.cols());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](Index i, Index j) {
      return sign * x.at(r, i) < sign * x.at(r, j) ||
             (std::isnan(x.at(r, j)) && !std::isnan(x.at(r, i)));
    });
    all.insert(all.end(), order.begin(), order.end());
  }
  return Matrix::column(all).reshaped(x.rows(), x.cols());
}

/// `of`, which takes a matrix and an axis, must give `wanted` for the rows of x, however they lie.
template <class Of>
void check_lines(const Matrix& x, const Matrix& wanted, const Of& of) {
  CHECK(same(of(x, mx::Axis::across), wanted));
  CHECK(same(of(turned(x), mx::Axis::down), turned(wanted)));
}

void check_rows(const Matrix& x) {
  for (const double sign : {1, -1}) {
    const Matrix order = row_orders(x, sign);
    const auto picked = [&](const Matrix& positions) {
      return tabulate(
                 x.rows(), positions.cols(),
                 [&](Index r, Index c) { return x.at(r, static_cast<Index>(positions.at(r, c))); })
          .as(x.type());
    };
    const Matrix best = tabulate(x.rows(), 1, [&](Index r, Index /*c*/) {
      Index c = 0;
      while (c < x.cols() && !std::isnan(x.at(r, c))) {
        ++c;
      }
      return c < x.cols() ? static_cast<double>(c) : order.at(r, 0);
    });
    check_lines(x, order, [&](const Matrix& m, mx::Axis axis) {
      return mx::argsort(m, {{axis}, sign < 0});
    });
    check_lines(x, picked(order), [&](const Matrix& m, mx::Axis axis) {
      return mx::sort(m, {{axis}, sign < 0});
    });
    check_lines(x, best, [&](const Matrix& m, mx::Axis axis) {
      return (sign > 0 ? mx::argmin : mx::argmax)(m, {axis});
    });
    check_lines(x, picked(best), [&](const Matrix& m, mx::Axis axis) {
      return (sign > 0 ? mx::minimum : mx::maximum)(m, {axis});
    });
  }
  const Matrix sums = tabulate(x.rows(), 1, [&](Index r, Index /*c*/) {
    const std::vector<double> row = mx::rows(x, r, 1).values();
    return std::accumulate(row.begin(), row.end(), 0.0);
  });
  check_lines(x, sums.as(x.type()),
              [](const Matrix& m, mx::Axis axis) { return mx::sum(m, {axis}); });
  CHECK(same(mx::transpose(x), turned(x)));
}

TEST_CASE("lines of any length are ordered and folded as by the standard library") {
  const std::pair<Index, Index> shapes[] = {{1, 1},   {5, 1},    {1, 2},   {3, 3},
                                            {17, 5},  {4, 16},   {35, 19}, {9, 67},
                                            {1, 500}, {3, 1100}, {2, 4100}};
  on_every_target([&] {
    for (const auto& shape : shapes) {
      for (int kind = 0; kind < 6; ++kind) {
        INFO(text(shape.first, " x ", shape.second, ", kind ", kind));
        check_rows(
            tied(shape.first, shape.second, kind % 2 == 0 ? Type::f32 : Type::f64, kind / 2));
      }
    }
  });
  // Numbers that differ only in their last bits.
  const Matrix close =
      mapped(tied(1, 3000, Type::f64, 0), [](double v) { return 1 + v * 0x1p-45; });
  CHECK(same(mx::argsort(close, {{mx::Axis::across}}), row_orders(close, 1)));
  check_rows(tied(2, 70001, Type::f32, 0));
}

TEST_CASE("a row of a product is the same alone, and whole numbers multiply exactly") {
  const std::array<Index, 3> shapes[] = {{7, 1, 1},    {7, 5, 3},     {8, 61, 1},
                                         {7, 1030, 2}, {9, 4507, 1},  {13, 300, 4},
                                         {7, 523, 19}, {200, 9, 530}, {130, 270, 97}};
  on_every_target([&] {
    for (const auto& shape : shapes) {
      for (const Type type : {Type::f32, Type::f64}) {
        const Matrix a = tied(shape[0], shape[1], type, 0);
        const Matrix b = tied(shape[1], shape[2], type, 0);
        const Matrix exact = tabulate(a.rows(), b.cols(), [&](Index r, Index c) {
          double sum = 0;
          for (Index k = 0; k < a.cols(); ++k) {
            sum += a.at(r, k) * b.at(k, c);
          }
          return sum;
        });
        CHECK(distance(mx::product(a, b), exact) == 0);
        CHECK(distance(mx::transposed_product(turned(a), b), exact) == 0);
        CHECK(distance(mx::transposed_product(b, b), mx::product(turned(b), b)) == 0);
        const Matrix rough = noise(a.rows(), a.cols(), 1, type);
        CHECK(distance(mx::product(mx::rows(rough, 2, 3), b),
                       mx::rows(mx::product(rough, b), 2, 3)) == 0);
      }
    }
  });
}

TEST_CASE("a formula gives the same bits as its operations one by one") {
  const auto value = [](const std::string& formula, std::vector<mx::Value> inputs) {
    return mx::evaluate({std::make_shared<const mx::Formula>(formula), std::move(inputs)});
  };
  on_every_target([&] {
    for (const Type type : {Type::f32, Type::f64}) {
      const Matrix a = noise(45, 13, 1, type);
      for (const mx::Value& b : {mx::Value(noise(45, 1, 2, type)), mx::Value(0.3)}) {
        const Matrix c = noise(1, 13, 3, type);
        for (const char inner : {'+', '-', '*', '/'}) {
          const Matrix part = value(text("$a", inner, "$b"), {a, b});
          for (const char outer : {'+', '-', '*', '/'}) {
            const std::string plain = text("$a", outer, "$b");
            CHECK(same(value(text("($a", inner, "$b)", outer, "$c"), {a, b, c}),
                       value(plain, {part, c})));
            CHECK(same(value(text("$c", outer, "($a", inner, "$b)"), {c, a, b}),
                       value(plain, {c, part})));
          }
        }
      }
    }
  });
}

TEST_CASE("masks and positions pick what a plain loop would") {
  on_every_target([] {
    for (const Index size : {1, 3, 8, 17, 255, 256, 257, 700}) {
      for (const Type type : {Type::f32, Type::f64}) {
        const Matrix mask =
            mapped(tied(size, 1, type, 2), [](double v) { return v < 2 ? -0.0 : v; });
        std::vector<double> marked;
        for (Index i = 0; i < size; ++i) {
          if (mask.at(i, 0) != 0) {
            marked.push_back(static_cast<double>(i));
          }
        }
        const Matrix counting = mx::range(0, static_cast<double>(size), {{type}});
        const Matrix wanted = Matrix::column(marked);
        CHECK(same(mx::find(mask), wanted));
        CHECK(same(mx::select(counting, mask), wanted.as(type)));
        CHECK(same(mx::slice(counting, {wanted.as(type)}), wanted.as(type)));
        for (const double bad : {-1.0, 0.5, static_cast<double>(size), 1e30, double{NAN}}) {
          for (const std::string& place : {std::string("0"), std::string("end")}) {
            const Matrix positions = mx::replace(counting, bad, {place});
            CHECK(mentions(error_of([&] { mx::slice(counting, {positions}); }), "there is no row"));
          }
        }
      }
    }
  });
}

TEST_CASE("extremes survive a sum that overflows") {
  on_every_target([] {
    const Matrix x = mapped(tied(9, 90, Type::f32, 0), [](double v) { return v * 0x1p122; });
    check_rows(x);
    CHECK(mx::maximum(x, {mx::Axis::all}).at(0, 0) == std::ranges::max(x.values()));
  });
}

TEST_CASE("the transform of a delayed impulse is a turning phase, in every column") {
  for (const auto& [length, cols] :
       {std::pair<Index, Index>{1, 1}, {6, 3}, {16, 8}, {21, 19}, {66000, 2}}) {
    const auto phase = [n = length](Index k, Index c) {
      return -2 * std::numbers::pi * static_cast<double>(k * c % n) / static_cast<double>(n);
    };
    const Matrix impulses = tabulate(length, cols, [](Index t, Index c) { return truth(t == c); });
    const Matrix real =
        tabulate(length, cols, [&](Index k, Index c) { return std::cos(phase(k, c)); });
    const Matrix imaginary =
        tabulate(length, cols, [&](Index k, Index c) { return std::sin(phase(k, c)); });
    const Matrices whole = mx::fft(mx::rows(impulses, 0, cols), 0.0, {length});
    CHECK(distance(whole[0], real) < 1e-14);
    CHECK(distance(whole[1], imaginary) < 1e-14);
    CHECK(distance(mx::inverse_fft(real, imaginary, {})[0], impulses) < 1e-14);
    CHECK(distance(mx::real_fft(impulses.as(Type::f32), {})[1],
                   mx::rows(imaginary, 0, length / 2 + 1)) < 1e-7);
    CHECK(distance(mx::inverse_real_fft(real, imaginary, {length}), impulses) < 1e-14);
  }
}

}  // namespace
}  // namespace mess::test
