#include "det/scores/norms.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/groups.h"
#include "mx/arrays/order.h"
#include "mx/arrays/shape.h"
#include "threads/parallel.h"

namespace mess::det {
namespace {

constexpr double unscored = -HUGE_VAL;

struct Standardiser {
  double mean = 0;
  double scale = 1;

  double operator()(double score) const { return (score - mean) * scale; }
};
using Standardisers = std::vector<Standardiser>;

Matrix usable_scores(const Matrix& scores, const char* what) {
  Matrix wide = scores.as(Type::f64);
  const auto* first = wide.row<double>();
  const Index bad =
      std::find_if_not(first, first + wide.size(),
                       [](double s) { return std::abs(s) <= 1e100 || s == unscored; }) -
      first;
  if (bad < wide.size()) {
    fail(Fault::value, "found ", first[bad], " in ", what, " at row ", bad / wide.cols(),
         ", column ", bad % wide.cols(), ": a score must be -Inf, or within 1e100 of 0");
  }
  return wide;
}

/// Shortens the cohort, whose best scores must come first if only those count.
Standardiser standardiser_of(std::vector<double>& cohort, const NormOptions& options) {
  std::erase(cohort, unscored);
  if (cohort.empty()) {
    return {0, options.prior > 0 ? 1 / options.spread : 1};
  }
  if (options.top && *options.top < std::ssize(cohort)) {
    cohort.resize(*options.top);
  }
  // Summed around one of them, equal scores have exactly no spread.
  double first = -options.prior * cohort[0];
  double second = options.prior * (options.spread * options.spread + cohort[0] * cohort[0]);
  for (const double score : cohort) {
    first += score - cohort[0];
    second += (score - cohort[0]) * (score - cohort[0]);
  }
  const auto count = static_cast<double>(cohort.size()) + options.prior;
  const double mean = cohort[0] + first / count;
  const double deviation = std::sqrt(std::max(second - first * first / count, 0.0) / count);
  return {mean, deviation > std::max(1e-12 * std::abs(mean), 1e-30) ? 1 / deviation : 1};
}

/// One for each row of doubles.
Standardisers standardisers_of(const Matrix& cohorts, const NormOptions& options) {
  require(options.top.value_or(1) >= 1, Fault::value, "-top must be at least 1, not ",
          options.top.value_or(1));
  require_within(options.prior, 0, 1e9, "-prior");
  require_within(options.spread, 1e-30, 1e30, "-spread");
  require(cohorts.cols() > 0 || cohorts.rows() == 0, Fault::empty, "the cohort is empty");
  const bool ranks = options.top && *options.top < cohorts.cols();
  const Matrix ranked = ranks ? mx::sort(cohorts, {{mx::Axis::across}, true}) : cohorts;
  Standardisers all(cohorts.rows());
  parallel_blocks(cohorts.rows(), divide_up(1 << 16, cohorts.cols() + 1),
                  [&](Index first, Index count) {
                    std::vector<double> cohort;
                    for (Index r = first; r < first + count; ++r) {
                      cohort.assign(ranked.row<double>(r), ranked.row<double>(r + 1));
                      all[r] = standardiser_of(cohort, options);
                    }
                  });
  return all;
}

Standardisers for_models(const Matrix& scores, const Matrix& z, const NormOptions& options) {
  require(z.cols() == scores.cols(), Fault::shape, "z must have a column for each of ",
          scores.cols(), " models, not be ", z.shape());
  return standardisers_of(mx::transpose(usable_scores(z, "z")), options);
}

Standardisers for_tests(const Matrix& scores, const Matrix& t, const NormOptions& options) {
  require(t.rows() == scores.rows(), Fault::shape, "t must have a row for each of ", scores.rows(),
          " tests, not be ", t.shape());
  return standardisers_of(usable_scores(t, "t"), options);
}

/// Each score through norm(score, test, model).
template <class Norm>
Matrix rescored(const Matrix& scores, const Norm& norm) {
  const Matrix raw = usable_scores(scores, "the scores");
  Matrix result(raw.rows(), raw.cols(), Type::f64, raw.rate());
  parallel_blocks(raw.rows(), divide_up(1 << 16, raw.cols() + 1), [&](Index first, Index count) {
    for (Index r = first; r < first + count; ++r) {
      for (Index c = 0; c < raw.cols(); ++c) {
        result.writable_row<double>(r)[c] = norm(raw.row<double>(r)[c], r, c);
      }
    }
  });
  return result;
}

}  // namespace

Matrix z_norm(const Matrix& scores, const Matrix& z, const NormOptions& options) {
  const Standardisers models = for_models(scores, z, options);
  return rescored(scores, [&](double s, Index /*test*/, Index model) { return models[model](s); });
}

Matrix t_norm(const Matrix& scores, const Matrix& t, const NormOptions& options) {
  const Standardisers tests = for_tests(scores, t, options);
  return rescored(scores, [&](double s, Index test, Index /*model*/) { return tests[test](s); });
}

Matrix s_norm(const Matrix& scores, const Matrix& z, const Matrix& t, const NormOptions& options) {
  const Standardisers models = for_models(scores, z, options);
  const Standardisers tests = for_tests(scores, t, options);
  return rescored(scores, [&](double s, Index test, Index model) {
    return (models[model](s) + tests[test](s)) / 2;
  });
}

Matrix zt_norm(const Matrix& scores, const Matrix& z, const Matrix& t, const Matrix& both,
               const NormOptions& options) {
  require(both.rows() == z.rows() && both.cols() == t.cols(), Fault::shape,
          "the cohort's scores against itself must be ", z.rows(), " x ", t.cols(), ", not ",
          both.shape());
  const Matrix cohort = z_norm(usable_scores(t, "t"),
                               usable_scores(both, "the cohort's scores against itself"), options);
  return t_norm(z_norm(scores, z, options), cohort, {options.top, options.prior});
}

Matrix h_norm(const Matrix& scores, const Matrix& z, const std::vector<std::string>& handsets,
              const std::vector<std::string>& cohort_handsets, const NormOptions& options) {
  require(std::ssize(handsets) == scores.rows(), Fault::shape, "there are ", scores.rows(),
          " tests, but ", handsets.size(), " handsets for them");
  require(std::ssize(cohort_handsets) == z.rows(), Fault::shape, "z has ", z.rows(),
          " rows, but there are ", cohort_handsets.size(), " handsets for them");
  const Matrix cohort = usable_scores(z, "z");
  std::map<std::string_view, Standardisers> by_handset;
  for (const auto& [handset, own] : positions_by_name(cohort_handsets)) {
    by_handset[handset] = for_models(scores, mx::pick_rows(cohort, own, 0), options);
  }
  std::vector<const Standardiser*> by_test;
  for (const std::string& handset : handsets) {
    require(by_handset.contains(handset), Fault::empty, "the cohort has no test with the handset ",
            quote(handset));
    by_test.push_back(by_handset[handset].data());
  }
  return rescored(scores,
                  [&](double s, Index test, Index model) { return by_test[test][model](s); });
}

}  // namespace mess::det
