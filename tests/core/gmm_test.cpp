#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "gmm/adapt.h"
#include "gmm/score.h"
#include "gmm/train.h"
#include "mx/algebra/factorisations.h"
#include "mx/algebra/product.h"
#include "mx/arrays/shape.h"
#include "support.h"
#include "threads/parallel.h"

namespace mess::test {
namespace {

gmm::Model random_model(Index size, Index dims, unsigned seed) {
  const auto total = double(size * (size + 1)) / 2;
  return {tabulate(size, 1, [&](Index k, Index) { return double(k + 1) / total; }),
          mapped(noise(size, dims, seed), [](double v) { return 0.5 * v; }),
          mapped(noise(size, dims, seed + 1), [](double v) { return std::exp(0.2 * v); })};
}

/// The weighted density of each component (a column) for each frame, by Eq. 4.6-4.7 in double.
Matrix densities(const gmm::Model& model, const Matrix& x) {
  const Matrix variances = model.variances();
  return tabulate(x.rows(), model.size(), [&](Index t, Index k) {
    double density = model.weights().at(k, 0);
    for (Index d = 0; d < x.cols(); ++d) {
      const double variance = variances.at(k, d);
      density *= std::exp(-0.5 * std::pow(x.at(t, d) - model.means().at(k, d), 2) / variance) /
                 std::sqrt(2 * std::numbers::pi * variance);
    }
    return density;
  });
}

/// Eq. B.19-B.21.
struct Sums {
  Sums(const gmm::Model& model, const Matrix& x) {
    const Matrix joint = densities(model, x);
    const Matrix totals = mx::product(joint, Matrix::filled(model.size(), 1, 1));
    const Matrix posteriors = tabulate(
        model.size(), x.rows(), [&](Index k, Index t) { return joint.at(t, k) / totals.at(t, 0); });
    for (const double total : totals.values()) {
      log_likelihood += std::log(total) / double(x.rows());
    }
    counts = mx::product(posteriors, Matrix::filled(x.rows(), 1, 1));
    first = mx::product(posteriors, x);
    second = mx::product(posteriors, mapped(x.as(Type::f64), [](double v) { return v * v; }));
  }

  double log_likelihood = 0;
  Matrix counts, first, second;
};

double variance_of(const Matrix& x, Index d) {
  const std::vector<double> v = mx::columns(x, d, 1).values();
  const double mean = std::accumulate(v.begin(), v.end(), 0.0) / double(v.size());
  return std::inner_product(v.begin(), v.end(), v.begin(), 0.0) / double(v.size()) - mean * mean;
}

double model_distance(const gmm::Model& a, const gmm::Model& b) {
  return std::max({distance(a.weights(), b.weights()), distance(a.means(), b.means()),
                   distance(a.variances(), b.variances())});
}

}  // namespace

TEST_CASE("one EM step and MAP equal their equations") {
  const Index size = GENERATE(1, 7, 32);
  const Index dims = GENERATE(1, 19, 45);
  const gmm::Model model = random_model(size, dims, 1);
  const Matrix x = noise(2500, dims, 3, Type::f32);
  const Sums s(model, x);
  const auto each = [&](const auto& element) { return tabulate(size, dims, element); };

  const Matrix means = each([&](Index k, Index d) { return s.first.at(k, d) / s.counts.at(k, 0); });
  const gmm::Model stepped(
      mapped(s.counts, [](double n) { return n / 2500; }), means, each([&](Index k, Index d) {
        return (s.second.at(k, d) - s.first.at(k, d) * means.at(k, d) + 0.2 * variance_of(x, d)) /
               (s.counts.at(k, 0) + 0.2);
      }));

  const Matrix moved = each([&](Index k, Index d) {
    return (s.first.at(k, d) + 16 * model.means().at(k, d)) / (s.counts.at(k, 0) + 16);
  });
  const gmm::Model adapted(
      mapped(s.counts, [&](double n) { return (n + 16) / double(2500 + 16 * size); }), moved,
      each([&](Index k, Index d) {
        const double m = moved.at(k, d);
        const double n = s.counts.at(k, 0);
        return (s.second.at(k, d) - 2 * m * s.first.at(k, d) + n * m * m +
                16 * std::pow(m - model.means().at(k, d), 2) + 16 * model.spread(k, d, d)) /
               (n + 16);
      }));

  on_every_target([&] {
    const gmm::Statistics statistics = gmm::collect(model, Frames(x));
    CHECK(std::abs(statistics.likelihood.mean() - s.log_likelihood) < 1e-5);
    CHECK(gmm::likelihood(model, Frames(x)).mean() == statistics.likelihood.mean());
    CHECK(model_distance(gmm::maximise(statistics, {}), stepped) < 1e-3);
    CHECK(model_distance(gmm::adapt(model, gmm::collect(model, Frames(x)), {}), adapted) < 1e-3);
  });
}

TEST_CASE("a score sums both models over the background's best components") {
  const Index size = GENERATE(3, 50);
  const Index nbest = GENERATE(1, 5, 7, 100);
  const gmm::Model background = random_model(size, 21, 1);
  const gmm::Model speaker = random_model(size, 21, 5);
  const Matrix x = noise(700, 21, 9, Type::f32);
  const Matrix general = densities(background, x);
  const Matrix own = densities(speaker, x);
  double exact = 0;
  for (Index t = 0; t < x.rows(); ++t) {
    std::vector<Index> order(size);
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](Index a, Index b) { return general.at(t, a) > general.at(t, b); });
    order.resize(std::min(size, nbest));
    const auto sum = [&](const Matrix& m) {
      return std::accumulate(order.begin(), order.end(), 0.0,
                             [&](double s, Index k) { return s + m.at(t, k); });
    };
    exact += std::log(sum(own) / sum(general)) / double(x.rows());
  }
  on_every_target([&] {
    const std::vector<double> scores = gmm::score(background, {speaker, background}, x, {nbest});
    CHECK(std::abs(scores[0] - exact) < 1e-4);
    CHECK(scores[1] == 0);
    CHECK(gmm::score(background, {speaker}, x, {nbest})[0] == scores[0]);
  });
}

TEST_CASE("a score has the same bits among any other models and tests") {
  const gmm::Model background = random_model(12, 21, 1);
  std::vector<gmm::Model> models;
  for (int m = 0; m < 37; ++m) {
    const gmm::Model plain = random_model(12, 21, 10 + 3 * m);
    models.push_back(m != 17 ? plain
                             : gmm::Model(plain.weights(), plain.means(),
                                          plain.spreads(Covariance::full), Covariance::full));
  }
  std::vector<Frames> tests;
  for (const Index rows : {1, 300, 7, 2500, 256}) {
    tests.emplace_back(noise(rows, 21, int(rows), Type::f32));
  }
  on_every_target([&] {
    const std::vector<gmm::Scores> together = gmm::score_each(background, models, tests, {});
    for (const std::size_t m : {0, 7, 15, 17, 36}) {
      for (std::size_t u = 0; u < tests.size(); ++u) {
        CHECK(gmm::score(background, {models[m]}, tests[u].utterances()[0], {})[0] ==
              together[u][m]);
      }
    }
  });
}

TEST_CASE("full covariances follow a rotation of the data") {
  const Index dims = GENERATE(2, 19);
  const gmm::Model plain = random_model(6, dims, 1);
  const gmm::Model speaker = random_model(6, dims, 5);
  const Matrix x = noise(700, dims, 3);
  const Matrix turn = mx::qr(noise(dims, dims, 4))[0];
  const auto turned = [&](const gmm::Model& model) {
    Matrices covariances;
    for (Index k = 0; k < 6; ++k) {
      const Matrix own = mx::rows(model.spreads(Covariance::full), k * dims, dims);
      covariances.push_back(mx::product(mx::transpose(turn), mx::product(own, turn)));
    }
    return gmm::Model(model.weights(), mx::product(model.means(), turn), mx::join_rows(covariances),
                      Covariance::full);
  };
  const Matrix y = mx::product(x, turn);
  const Sums exact(plain, x);
  on_every_target([&] {
    const gmm::Statistics statistics = gmm::collect(turned(plain), Frames(y));
    CHECK(std::abs(statistics.likelihood.mean() - exact.log_likelihood) < 1e-5);
    const Matrix first = tabulate(6, dims, [&](Index k, Index d) {
      return statistics.moments.count(k) * statistics.moments.mean(k, d);
    });
    CHECK(distance(first, mx::product(exact.first, turn)) < 1e-3);
    CHECK(std::abs(gmm::score(turned(plain), {turned(speaker)}, y, {3})[0] -
                   gmm::score(plain, {speaker}, x, {3})[0]) < 1e-4);
  });
}

TEST_CASE("training gives the same bits for any thread count or division of the list") {
  const Matrix x = noise(20000, 10, 1, Type::f32);
  const Index threads = thread_count();
  set_thread_count(1);
  const gmm::Model alone = gmm::train(Frames(x), {{.mix = 16}});
  set_thread_count(std::max<Index>(threads, 2));
  const Frames pieces({mx::rows(x, 0, 777), mx::rows(x, 777, 0), mx::rows(x, 777, 19223)});
  CHECK(model_distance(gmm::train(pieces, {{.mix = 16}}), alone) == 0);
  set_thread_count(threads);
}

TEST_CASE("data with a large mean gives the same model, shifted") {
  const auto shifted = [](const Matrix& m) {
    return mapped(m, [](double v) { return v + 10000; });
  };
  const Matrix far = shifted(noise(3000, 3, 1, Type::f32));
  const gmm::Model near =
      gmm::train(Frames(mapped(far, [](double v) { return v - 10000; })), {{.mix = 4}});
  CHECK(model_distance(gmm::train(Frames(far), {{.mix = 4}}),
                       {near.weights(), shifted(near.means()), near.variances()}) < 1e-3);
}

TEST_CASE("repeated points and constant columns leave every component usable") {
  const Matrix x = tabulate(90, 2, [](Index t, Index d) { return d == 0 ? double(t % 3) : 0.1; });
  const gmm::Model model = gmm::train(Frames(x), {{.mix = 8, .epsilon = GENERATE(0.2, 0.0)}});
  CHECK(model.size() == 8);
  CHECK(std::isfinite(
      gmm::score(model, {gmm::adapt(model, gmm::collect(model, Frames(x)), {})}, x, {})[0]));
}

TEST_CASE("a frame beyond single precision is an error, not a number") {
  const gmm::Model sharp(matrix({{1}}), matrix({{0}}), matrix({{1e-20}}));
  on_every_target([&] {
    CHECK(mentions(error_of([&] { gmm::collect(sharp, Frames(matrix({{1e11}}))); }), "too far"));
    CHECK(mentions(error_of([&] { gmm::score(sharp, {sharp}, matrix({{1e11}}), {}); }), "too far"));
  });
}

}  // namespace mess::test
