#include <algorithm>
#include <cmath>

#include "det/measures/errors.h"
#include "support.h"

namespace mess::test {

TEST_CASE("the edge cases of the equal error rate") {
  const det::Trials tied(matrix({{1, 1, 1}}), matrix({{1, 1}}));
  CHECK(det::equal_error_rate(tied) == 0.5);
  CHECK(det::measure(det::Measure::mindcf, det::curve_of(tied)) == 1);
  CHECK(det::equal_error_rate({matrix({{1, 3}}), matrix({{0, 2}})}) == 0.5);
  CHECK(det::equal_error_rate({matrix({{2, HUGE_VAL}}), matrix({{-HUGE_VAL, 1}})}) == 0);
  CHECK(det::equal_error_rate({matrix({{0}}), matrix({{1}})}) == 1);
  // From (miss 0, false alarm 1/2) to (1/3, 0), the line crosses the diagonal at 1/5.
  CHECK(std::abs(det::equal_error_rate({matrix({{1, 2, 3}}), matrix({{0, 1}})}) - 0.2) < 1e-15);
}

TEST_CASE("two unit Gaussians two apart have an equal error rate of Phi(-1)") {
  const det::Trials trials(mapped(noise(100000, 1, 1), [](double s) { return s + 2; }),
                           noise(100000, 1, 2));
  CHECK(std::abs(det::equal_error_rate(trials) - 0.158655) < 0.003);
}

TEST_CASE("the minimum cost is the least over every threshold, with ties") {
  const unsigned seed = GENERATE(1, 2, 3, 4, 5);
  const std::vector<double> targets =
      mapped(noise(40, 1, seed), [](double s) { return std::round(3 * s + 6); }).values();
  const std::vector<double> impostors =
      mapped(noise(300, 1, seed + 9), [](double s) { return std::round(3 * s); }).values();
  double least = HUGE_VAL;
  for (int threshold = -30; threshold < 30; ++threshold) {
    const auto accepted = [&](const std::vector<double>& scores) {
      return double(std::count_if(scores.begin(), scores.end(),
                                  [&](double s) { return s >= threshold; })) /
             double(scores.size());
    };
    least = std::min(least, 0.1 * (1 - accepted(targets)) + 0.99 * accepted(impostors));
  }
  const det::Trials trials(Matrix::column(targets), Matrix::column(impostors));
  CHECK(std::abs(det::measure(det::Measure::mde, det::curve_of(trials)) - least) < 1e-12);
  CHECK(std::abs(det::measure(det::Measure::mindcf, det::curve_of(trials)) - least / 0.1) < 1e-12);
}

}  // namespace mess::test
