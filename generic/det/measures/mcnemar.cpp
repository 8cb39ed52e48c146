#include "det/measures/mcnemar.h"

#include <array>
#include <cmath>

namespace mess::det {

double sign_test(Index a, Index b) {
  require_within(static_cast<double>(a), 0, 1e12, "a count");
  require_within(static_cast<double>(b), 0, 1e12, "a count");
  const Index fewer = std::min(a, b);
  const auto n = static_cast<long double>(a + b);
  const auto k = static_cast<long double>(fewer);
  // The tail is summed from its largest term down, as multiples of that term, so nothing overflows.
  long double sum = 0;
  long double term = 1;
  for (Index i = fewer; i >= 0 && term > 1e-20L * sum; --i) {
    sum += term;
    term *= static_cast<long double>(i) / (n - static_cast<long double>(i) + 1);
  }
  const long double log_largest =
      std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) - n * std::log(2.0L);
  return std::min(1.0, static_cast<double>(2 * sum * std::exp(log_largest)));
}

Facts mcnemar(const Trials& a, const Trials& b, const McnemarOptions& options) {
  a.require_same_trials(b);
  const std::vector<double> thresholds = options.thresholds.value_or(
      std::vector{best_threshold(a, options.at, options), best_threshold(b, options.at, options)});
  require(thresholds.size() == 2, Fault::args, "-thresholds must be a list of two");
  std::array<std::array<Index, 4>, 2>
      counts{};  // targets, then impostors; by 2 (a wrong) + (b wrong)
  for (std::size_t i = 0; i < a.scores().size(); ++i) {
    const bool target = a.is_target(i);
    const bool a_wrong = (a.scores()[i] >= thresholds[0]) != target;
    const bool b_wrong = (b.scores()[i] >= thresholds[1]) != target;
    ++counts[target ? 0 : 1][(a_wrong ? 2 : 0) + (b_wrong ? 1 : 0)];
  }
  Facts facts;
  for (const std::size_t side : {0, 1}) {
    for (const std::size_t cell : {0, 1, 2, 3}) {
      facts.emplace_back(text("nm"[side], cell / 2, cell % 2), counts[side][cell]);
    }
    facts.emplace_back(side == 0 ? "p_miss" : "p_fa", sign_test(counts[side][1], counts[side][2]));
  }
  return facts;
}

}  // namespace mess::det
