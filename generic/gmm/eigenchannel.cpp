#include "gmm/eigenchannel.h"

#include <numeric>

#include "base/cancel.h"
#include "base/groups.h"
#include "mx/algebra/product.h"
#include "mx/arrays/shape.h"
#include "threads/parallel.h"

namespace mess::gmm {

Subspace train_eigenchannels(const Model& background, const Matrices& statistics,
                             const std::vector<std::string>& speakers,
                             const EigenchannelOptions& options) {
  require(speakers.size() == statistics.size(), Fault::shape, "there are ", speakers.size(),
          " classes for ", statistics.size(), " utterances");
  options.check();
  const Utterances utterances(background, statistics);
  Matrices residuals;
  for (const auto& [speaker, own] : positions_by_name(speakers)) {
    if (own.size() < 2) {
      continue;
    }
    check_cancelled();
    Matrix total = Matrix::filled(background.size(), 1 + background.dims(), 0, Type::f32);
    for (const Index u : own) {
      add_to(total, utterances[u]);
    }
    const Matrix shifts = map_shifts(total, options.relevance);
    for (const Index u : own) {
      residuals.push_back(recentred(utterances[u], shifts.row<float>()));
    }
  }
  require(!residuals.empty(), Fault::empty,
          "eigenchannels need a speaker with two utterances or more");
  return train_subspace(background, residuals, options);
}

Matrices compensate(const Subspace& subspace, const Matrices& statistics) {
  const Utterances utterances(subspace.background(), statistics);
  const Matrix directions = mx::transpose(subspace.loadings().as(Type::f32));
  Matrices result(statistics.size());
  parallel_blocks(utterances.count(), Utterances::per_task, [&](Index first, Index count) {
    const Matrix shifts =
        mx::product(subspace.infer(utterances.batch(first, count), false).means, directions);
    for (Index u = 0; u < count; ++u) {
      result[first + u] = recentred(utterances[first + u], shifts.row<float>(u));
    }
  });
  return result;
}

Matrix linear_scores(const Model& background, const Matrices& models, const Matrices& tests,
                     const SupervectorOptions& options) {
  options.check();
  const Utterances enrolled(background, models);
  const Utterances tested(background, tests);
  const Matrix scales = inverse_deviations(background);
  Matrix rows(enrolled.count(), scales.size(), Type::f32);
  parallel_for(enrolled.count(), [&](Index m) {
    std::transform(scales.row<float>(), scales.row<float>(1),
                   map_shifts(enrolled[m], options.relevance).row<float>(),
                   rows.writable_row<float>(m), std::multiplies());
  });
  const Matrix columns = mx::transpose(rows);
  Matrix scores(tested.count(), enrolled.count(), Type::f64);
  parallel_blocks(tested.count(), Utterances::per_task, [&](Index first, Index count) {
    const Batch batch = tested.batch(first, count);
    const Matrix products = mx::product(batch.sums, columns);
    for (Index u = 0; u < count; ++u) {
      const double frames =
          std::accumulate(batch.counts.row<float>(u), batch.counts.row<float>(u + 1), 0.0);
      std::transform(products.row<float>(u), products.row<float>(u + 1),
                     scores.writable_row<double>(first + u),
                     [frames](double sum) { return frames > 0 ? sum / frames : 0; });
    }
  });
  require_finite(scores, "the scores");
  return scores;
}

}  // namespace mess::gmm
