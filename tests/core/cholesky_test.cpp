#include "kernels/arrays/cholesky.h"

#include "mx/algebra/product.h"
#include "mx/arrays/make.h"
#include "mx/arrays/shape.h"
#include "support.h"

namespace mess::test {

TEST_CASE("batches of symmetric systems have solutions and inverses that multiply back") {
  constexpr Index count = 19;
  constexpr Index sides = 3;
  const Index size = GENERATE(1, 6, 21);
  const bool invert = GENERATE(false, true);
  const auto square = [&](Index s) {
    const Matrix root = noise(size, size, static_cast<unsigned>(s));
    return mx::product(root, mx::transpose(root));
  };
  on_every_target([&] {
    Matrix triangles(count, kernels::triangle(size), Type::f32);
    for (Index s = 0; s < count; ++s) {
      const Matrix a = square(s).as(Type::f32);
      for (Index i = 0; i < size; ++i) {
        std::copy_n(a.row<float>(i), i + 1,
                    triangles.writable_row<float>(s) + kernels::triangle(i));
      }
    }
    const Matrix given = noise(count * sides, size, 99, Type::f32);
    Matrix solved = noise(count * sides, size, 99, Type::f32);
    kernels::solve({count, size, 2, triangles.writable_row<float>(), sides,
                    solved.writable_row<float>(), invert});
    for (Index s = 0; s < count; ++s) {
      const Matrix a = square(s);
      const Matrix ridged =
          tabulate(size, size, [&](Index i, Index j) { return a.at(i, j) + (i == j ? 2 : 0); });
      const Matrix unpacked = tabulate(size, size, [&](Index i, Index j) {
        return triangles.at(s, kernels::triangle(std::max(i, j)) + std::min(i, j));
      });
      CHECK(distance(mx::product(mx::rows(solved, s * sides, sides), ridged),
                     mx::rows(given, s * sides, sides)) < 1e-5);
      CHECK((invert ? distance(mx::product(unpacked, ridged), mx::identity(size, {}))
                    : distance(unpacked, a)) < 1e-5);
    }
  });
}

}  // namespace mess::test
