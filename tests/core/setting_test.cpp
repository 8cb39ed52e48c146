#include "det/scores/setting.h"

#include <cmath>

#include "support.h"

namespace mess::test {
namespace {

constexpr det::Strangers standard_strangers{0, 1, 2};
constexpr double default_threshold = 2.293;

/// Simulated scores, where the claim is voice 0 and the test is from its setting. Recordings from
/// one setting score `shift` more, one voice scores 6 more, and any two differ by chance by
/// about 1.
det::Panel simulated_panel(Index fellows, Index foreigners, double shift, bool is_owner,
                           unsigned seed) {
  const Index voices = 1 + fellows + foreigners;
  const Matrix chance = noise(voices + 1, voices, seed);
  const auto is_local = [&](Index row) { return row <= fellows || row == voices; };
  const auto score = [&](Index row, Index model) {
    if (row == model) {
      return 25 + shift;
    }
    return chance.at(row, model) + (is_local(row) == is_local(model) ? shift : 0) +
           (row == voices && model == 0 && is_owner ? 6 : 0);
  };
  return {tabulate(voices + 1, voices, score), tabulate(voices + 1, 3, [&](Index /*row*/, Index c) {
            return shift + (c == 0 ? 30 : 8);
          })};
}

double accepted_share(Index fellows, Index foreigners, double shift, bool is_owner) {
  constexpr unsigned trials = 100;
  double accepted = 0;
  for (unsigned seed = 0; seed < trials; ++seed) {
    const det::SettingRatios ratios = det::setting_ratios(
        simulated_panel(fellows, foreigners, shift, is_owner, seed), {0}, standard_strangers)[0];
    accepted += std::min(ratios.as_shown, ratios.cautious) >= default_threshold ? 1 : 0;
  }
  return accepted / trials;
}

}  // namespace

TEST_CASE("no shift of the scores lets strangers in, whoever else is known") {
  const double shift = GENERATE(0.0, 3.0, 8.0);
  const Index fellows = GENERATE(0, 4, 9);
  const Index foreigners = GENERATE(0, 6);
  CHECK(accepted_share(fellows, foreigners, shift, false) <= 0.03);
}

TEST_CASE("voices from the owner's setting let the owner in") {
  const double shift = GENERATE(3.0, 8.0);
  CHECK(accepted_share(9, GENERATE(0, 6), shift, true) >= 0.9);
}

TEST_CASE("the ratios do not depend on the scale or the zero of a system's scores") {
  const det::Panel panel = simulated_panel(5, 5, 3, true, GENERATE(1U, 2U));
  const auto moved = [](double score) { return 0.01 * score - 7; };
  const det::SettingRatios plain = det::setting_ratios(panel, {0}, standard_strangers)[0];
  const det::SettingRatios other = det::setting_ratios(
      {mapped(panel.scores, moved), mapped(panel.within, moved)}, {0}, {-7, 0.01, moved(2)})[0];
  CHECK(std::abs(plain.as_shown - other.as_shown) < 1e-9);
  CHECK(std::abs(plain.cautious - other.cautious) < 1e-9);
}

TEST_CASE("three other voices show nothing, and a score of NaN is an error") {
  det::Panel panel = simulated_panel(3, 0, 3, true, 1);
  CHECK(std::isinf(det::setting_ratios(panel, {0}, standard_strangers)[0].as_shown));
  panel.scores = mapped(panel.scores, [](double /*score*/) { return NAN; });
  CHECK(mentions(error_of([&] { det::setting_ratios(panel, {0}, standard_strangers); }), "NaN"));
}

}  // namespace mess::test
