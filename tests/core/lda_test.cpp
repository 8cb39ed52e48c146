#include <cmath>

#include "lda/cosine.h"
#include "lda/estimate.h"
#include "mx/algebra/product.h"
#include "mx/arrays/shape.h"
#include "support.h"

namespace mess::test {
namespace {

lda::Transform whiten(const Frames& data) { return lda::whiten({data, {}}, {}); }

}  // namespace

TEST_CASE("whitened data has unit covariance, whatever its mean") {
  const double mean = GENERATE(0, 10000);
  const Matrix x =
      mapped(mx::product(noise(5000, 6, 1), noise(6, 6, 2)), [&](double v) { return v + mean; });
  const Matrix y = lda::apply(whiten(Frames({mx::rows(x, 0, 1234), mx::rows(x, 1234, 3766)})), x);
  const Matrix identity = tabulate(6, 6, [](Index r, Index c) { return r == c ? 5000 : 0; });
  CHECK(distance(mx::product(mx::transpose(y), y), identity) < 1e-6);
}

TEST_CASE("a constant column, or a single frame, whitens to zeros") {
  const Matrix x = matrix({{1, 5}, {3, 5}});
  CHECK(distance(lda::apply(whiten(Frames(x)), x), matrix({{-1, 0}, {1, 0}})) < 1e-12);
  CHECK(distance(lda::apply(whiten(Frames(matrix({{1, 5}}))), x), matrix({{0, 0}, {0, 0}})) == 0);
}

TEST_CASE("cosines equal their definition at any width") {
  const Index width = GENERATE(1, 37, 2051);
  const Matrix a = noise(7, width, 1, Type::f32);
  const Matrix b = noise(53, width, 2, Type::f32);
  const Matrix exact = tabulate(a.rows(), b.rows(), [&](Index i, Index j) {
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (Index c = 0; c < width; ++c) {
      ab += a.at(i, c) * b.at(j, c);
      aa += a.at(i, c) * a.at(i, c);
      bb += b.at(j, c) * b.at(j, c);
    }
    return ab / std::sqrt(aa * bb);
  });
  on_every_target([&] { CHECK(distance(lda::cosines({a}, {b}), exact) < 1e-6); });
}

}  // namespace mess::test
