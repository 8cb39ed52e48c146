#include <algorithm>
#include <cmath>

#include "gvq/lbg.h"
#include "support.h"

namespace mess::test {

TEST_CASE("each frame falls to its nearest centroid") {
  const Index size = GENERATE(1, 7, 64);
  const Index dims = GENERATE(1, 13, 90);
  const Matrix x = noise(601, dims, 1, Type::f32);
  const Matrix centroids = noise(size, dims, 2);
  std::vector<double> counts(size);
  for (Index t = 0; t < x.rows(); ++t) {
    std::vector<double> distances(size);
    for (Index i = 0; i < size * dims; ++i) {
      distances[i / dims] += std::pow(x.at(t, i % dims) - centroids.at(0, i), 2);
    }
    ++counts[std::min_element(distances.begin(), distances.end()) - distances.begin()];
  }
  on_every_target([&] {
    const Moments cells = gvq::Codebook(centroids, {}).partition(Frames(x));
    CHECK(distance(tabulate(size, 1, [&](Index k, Index) { return cells.count(k); }),
                   Matrix::column(counts)) == 0);
  });
}

TEST_CASE("close calls, ties and outliers get the centroid that single frames get") {
  const double scale = GENERATE(1e-6, 1.0, 1e6);
  const Index dims = GENERATE(13, 38);
  const Matrix spread = noise(67, dims, 4);
  const Matrix jitter = noise(600, dims, 5);
  // Centroid 66 repeats centroid 0. Frames lie near the middle between two, by ever finer margins.
  const Matrix centroids =
      tabulate(67, dims, [&](Index k, Index d) { return scale * spread.at(k % 66, d); });
  const Matrix x = tabulate(600, dims, [&](Index t, Index d) {
    const double middle = (centroids.at(t % 67, d) + centroids.at(t * 7 % 67, d)) / 2;
    return middle + scale * jitter.at(t, d) * (t == 599 ? 1e3 : std::pow(10.0, -double(t % 7)));
  });
  const gvq::Codebook codebook(centroids, {});
  on_every_target([&] {
    const Matrix alone = tabulate(600, 1, [&](Index t, Index) {
      return codebook.encode(tabulate(1, dims, [&](Index, Index d) { return x.at(t, d); }))
          .at(0, 0);
    });
    CHECK(distance(codebook.encode(x), alone) == 0);
  });
}

TEST_CASE("LBG finds separate clusters, in any number and along any diagonal") {
  const Index size = GENERATE(2, 3, 5, 8);
  const Matrix jitter = noise(100 * size, 2, 3);
  const Matrix x = tabulate(100 * size, 2, [&](Index t, Index d) {
    return double(t % size) * (d == 0 ? 10 : -10) + 0.1 * jitter.at(t, d);
  });
  const Matrix centroids = gvq::train(Frames(x), {.size = size}).centroids();
  std::vector<double> firsts;
  for (Index k = 0; k < size; ++k) {
    firsts.push_back(centroids.at(k, 0));
  }
  std::sort(firsts.begin(), firsts.end());
  CHECK(distance(Matrix::column(firsts), tabulate(size, 1, [](Index k, Index) { return 10 * k; })) <
        0.1);
}

TEST_CASE("a codebook has its size even if the data has fewer distinct frames") {
  const Matrix x = matrix({{0, 1}, {1, 0}, {0, 1}});
  const gvq::Codebook codebook = gvq::train(Frames(x), {.size = 8});
  REQUIRE(codebook.size() == 8);
  for (Index k = 0; k < 8; ++k) {
    CHECK(std::abs(std::abs(codebook.centroids().at(k, 0) - codebook.centroids().at(k, 1)) - 1) <
          1e-6);
  }
}

}  // namespace mess::test
