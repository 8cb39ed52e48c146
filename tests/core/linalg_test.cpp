// Factorisations, against closed forms and their defining equations.
#include "mx/algebra/factorisations.h"

#include <cmath>
#include <numbers>

#include "mx/algebra/product.h"
#include "mx/arrays/make.h"
#include "mx/arrays/shape.h"
#include "support.h"
#include "threads/parallel.h"

namespace mess::test {
namespace {

constexpr std::array factored_sizes{1, 2, 7, 8, 9, 17, 43, 211};

double real(Index i) { return static_cast<double>(i); }

Matrix banded(Index n, const std::function<double(Index)>& diagonal,
              const std::function<double(Index)>& beside) {
  return tabulate(n, n, [&](Index r, Index c) {
    return r == c ? diagonal(r) : std::abs(r - c) == 1 ? beside(std::min(r, c)) : 0;
  });
}

TEST_CASE("the covariance of a random walk has a factor of ones and a tridiagonal inverse") {
  for (const Index n : factored_sizes) {
    const Matrix a = tabulate(n, n, [](Index r, Index c) { return real(std::min(r, c) + 1); });
    CHECK(distance(mx::cholesky(a),
                   tabulate(n, n, [](Index r, Index c) { return c <= r ? 1 : 0; })) == 0);
    CHECK(distance(mx::inverse(a), banded(
                                       n, [&](Index i) { return i + 1 < n ? 2 : 1; },
                                       [](Index /*i*/) { return -1; })) < 1e-11);
    CHECK(mx::determinant(a) == Approx(1));
    const Matrix spoilt = tabulate(
        n, n, [&](Index r, Index c) { return a.at(r, c) - (r == n - 1 && c == r ? 1.5 : 0); });
    CHECK(error_of([&] { mx::cholesky(spoilt); }) == "VALUE: the matrix is not positive definite");
  }
}

TEST_CASE("systems are solved to rounding, whatever the order of their rows") {
  for (const Index n : factored_sizes) {
    const Matrix a = noise(n, n, 5);
    for (const Index sides : {1, 2, 13}) {
      const Matrix b = noise(n, sides, 6);
      CHECK(distance(mx::product(a, mx::solve(a, b)), b) < 1e-10);
    }
    // Reversing n rows takes n / 2 exchanges.
    const Matrix reversed = tabulate(n, n, [&](Index r, Index c) {
      return r + c == n - 1 ? 2 : r + c < n ? 0.1 : 0;
    });
    const auto [sign, log] = mx::log_determinant(reversed);
    CHECK(sign == (n / 2 % 2 == 0 ? 1 : -1));
    CHECK(log == Approx(real(n) * std::numbers::ln2));
  }
}

TEST_CASE("a determinant is right if it fits a double, whatever the order of its factors") {
  const Matrix factors =
      Matrix::column(std::array{0x1p400, 0x1p400, -0x1p400, 0x1p-400, 0x1p-400, 0x3p-400});
  CHECK(mx::determinant(mx::diagonal(factors)) == -3);
  CHECK(mx::determinant(mx::diagonal(
            mapped(factors, [](double v) { return v > 0 && v < 1 ? 0x1p400 : 1 / v; }))) == -1);
}

TEST_CASE("a matrix is refused if it is singular, and not for its scale") {
  const std::string singular = "VALUE: the matrix is singular to working precision";
  for (const Index n : {2, 3, 9, 43}) {
    for (const double scale : {1e-200, 1.0, 1e140}) {
      for (unsigned seed = 0; seed < 8; ++seed) {
        const Matrix turn = mx::qr(noise(n, n, seed))[0];
        const auto with_least = [&](double least) {
          return tabulate(n, n, [&](Index r, Index c) {
            return scale * turn.at(r, c) * (c == seed % n ? least : 1);
          });
        };
        CHECK(error_of([&] { mx::inverse(with_least(1e-13)); }) == "none");
        CHECK(error_of([&] { mx::inverse(with_least(1e-17)); }) == singular);
        CHECK(error_of([&] { mx::inverse(mx::transpose(with_least(1e-17))); }) == singular);
        CHECK(mx::determinant(with_least(0)) == 0);
        const Matrix twins = tabulate(
            n, n, [&](Index r, Index c) { return scale * turn.at(std::max<Index>(r, 1), c); });
        CHECK(error_of([&] { mx::solve(twins, turn); }) == singular);
      }
    }
  }
}

TEST_CASE("eigenvalues that are repeated, graded or tiny are found again after a rotation") {
  const std::function<double(Index)> spectra[] = {
      [](Index i) { return 40.0 - static_cast<double>(i); },
      [](Index i) { return i < 9 ? 1.0 : 0.0; }, [](Index i) { return std::pow(1e-3, i); },
      [](Index /*i*/) { return 0.0; }};
  for (const Index n : {1, 2, 5, 70, 101}) {
    const Matrix turn = mx::qr(noise(n, n, 3))[0];
    for (const auto& value : spectra) {
      for (const double scale : {1e-200, 1.0}) {
        const auto scaled = [&](const Matrix& vectors) {
          return tabulate(n, n,
                          [&](Index r, Index c) { return vectors.at(r, c) * scale * value(c); });
        };
        const Matrix a = mx::product(scaled(turn), mx::transpose(turn));
        const Matrices found = mx::eig(a);
        CHECK(distance(found[0], tabulate(n, 1, [&](Index r, Index /*c*/) {
                         return scale * value(r);
                       })) <= 1e-12 * scale);
        CHECK(distance(mx::product(a, found[1]), scaled(found[1])) <= 1e-12 * scale);
        CHECK(distance(mx::product(mx::transpose(found[1]), found[1]), mx::identity(n, {})) <
              1e-13);
      }
    }
  }
}

void check_eigensystem(const Matrix& a) {
  const Matrices found = mx::eig(a);
  const Index n = a.rows();
  const Matrix stretched =
      tabulate(n, n, [&](Index r, Index c) { return found[1].at(r, c) * found[0].at(c, 0); });
  const double norm = std::max(found[0].at(0, 0), -found[0].at(n - 1, 0));
  CHECK(distance(mx::product(a, found[1]), stretched) <= 2e-14 * norm);
  CHECK(distance(mx::transposed_product(found[1], found[1]), mx::identity(n, {})) < 2e-14);
}

TEST_CASE("second differences have the eigenvalues of a string") {
  for (const Index n : {42, 43, 200}) {
    const Matrix a = banded(
        n, [](Index /*i*/) { return 2; }, [](Index /*i*/) { return -1; });
    CHECK(distance(mx::eig(a)[0], tabulate(n, 1, [&](Index k, Index /*c*/) {
                     return 2 + 2 * std::cos(std::numbers::pi * real(k + 1) / real(n + 1));
                   })) < 1e-14);
    check_eigensystem(a);
  }
}

TEST_CASE("eigenvectors stay orthogonal where eigenvalues nearly meet") {
  // Copies of Wilkinson's matrix, whose eigenvalues come in close pairs, joined ever more weakly.
  for (const double glue : {1.0, -1e-4, 1e-8, 1e-14, 1e-200, 0.0}) {
    check_eigensystem(banded(
        168, [](Index i) { return std::abs(real(i % 21) - 10); },
        [=](Index i) { return i % 21 == 20 ? glue : 1; }));
  }
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Matrix draws = noise(90, 2, seed);
    const auto graded = [&](Index i, Index c) {
      return std::copysign(std::pow(10, -real(seed) * std::abs(draws.at(i, c))), draws.at(i, c));
    };
    check_eigensystem(banded(
        90, [&](Index i) { return 1 + graded(i, 0); }, [&](Index i) { return graded(i, 1); }));
    check_eigensystem(banded(
        90, [&](Index i) { return graded(i, 0); }, [&](Index i) { return graded(i, 1); }));
  }
}

TEST_CASE("a wide Vandermonde system is fitted to rounding") {
  const Matrix a = tabulate(20, 60, [](Index r, Index c) { return std::pow(real(r) / 19, c); });
  const Matrix b = mx::product(a, noise(60, 1, 4));
  CHECK(distance(mx::product(a, mx::least_squares(a, b)), b) < 1e-13);
}

TEST_CASE("factorisations leave their operands as they were") {
  for (const auto& [rows, cols] : {std::pair(1, 1), {1, 5}, {5, 1}, {4, 4}}) {
    const Matrix a = noise(rows, cols, 1);
    const Matrix b = noise(rows, 1, 2);
    mx::qr(a);
    mx::svd(a);
    mx::least_squares(a, b);
    if (rows == cols) {
      mx::solve(a, b);
    }
    CHECK(distance(a, noise(rows, cols, 1)) == 0);
    CHECK(distance(b, noise(rows, 1, 2)) == 0);
  }
}

TEST_CASE("factorisations give the same bits alone, and while other threads factorise") {
  const auto all = [](Index seed) {
    const Matrix x = noise(40 + 3 * seed, 40 + 3 * seed, static_cast<unsigned>(seed));
    const Matrix a = mx::transposed_product(x, x);
    return mx::join_rows({mx::inverse(x), mx::cholesky(a), mx::eig(a)[1], mx::svd(x)[0],
                          mx::qr(x)[0], mx::least_squares(x, a)});
  };
  const Index before = thread_count();
  Matrices together(32);
  set_thread_count(8);
  parallel_for(std::ssize(together), [&](Index i) { together[i] = all(i); });
  set_thread_count(1);
  for (Index i = 0; i < std::ssize(together); ++i) {
    CHECK(distance(together[i], all(i)) == 0);
  }
  set_thread_count(before);
}

}  // namespace
}  // namespace mess::test
