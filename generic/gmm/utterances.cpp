#include "gmm/utterances.h"

#include <cmath>

#include "gmm/supervector.h"
#include "threads/parallel.h"

namespace mess::gmm {

Matrix inverse_deviations(const Model& background) {
  require(background.covariance() == Covariance::diagonal, Fault::value,
          "the background model must have diagonal covariances");
  const Matrix variances = background.variances();
  return tabulate(1, variances.size(),
                  [&](Index /*r*/, Index i) { return 1 / std::sqrt(variances.at(0, i)); })
      .as(Type::f32);
}

Utterances::Utterances(const Model& background, const Matrices& statistics)
    : scales_(inverse_deviations(background)), statistics_(statistics) {
  parallel_for(count(), [&](Index u) {
    try {
      require_baum_welch(background, statistics[u]);
    } catch (const Error& error) {
      fail(error.fault(), error.what(), " (list element ", u, ")");
    }
    statistics_[u] = statistics[u].as(Type::f32);
  });
}

Batch Utterances::batch(Index first, Index count) const {
  const Index size = statistics_[first].rows();
  const Index dims = scales_.size() / size;
  Batch result{Matrix(count, size, Type::f32), Matrix(count, size * dims, Type::f32)};
  for (Index u = 0; u < count; ++u) {
    for (Index k = 0; k < size; ++k) {
      const auto* row = statistics_[first + u].row<float>(k);
      result.counts.writable_row<float>(u)[k] = row[0];
      std::transform(row + 1, row + 1 + dims, scales_.row<float>() + k * dims,
                     result.sums.writable_row<float>(u) + k * dims, std::multiplies());
    }
  }
  return result;
}

void add_to(Matrix& sum, const Matrix& part) {
  std::transform(part.row<float>(), part.row<float>(part.rows()), sum.row<float>(),
                 sum.writable_row<float>(), std::plus());
}

Matrix recentred(const Matrix& statistics, const float* shifts) {
  const Index dims = statistics.cols() - 1;
  Matrix result(statistics.rows(), 1 + dims, Type::f32);
  for (Index k = 0; k < result.rows(); ++k) {
    const auto* row = statistics.row<float>(k);
    auto* out = result.writable_row<float>(k);
    const float count = out[0] = row[0];
    std::transform(row + 1, row + 1 + dims, shifts + k * dims, out + 1,
                   [count](float sum, float shift) { return sum - count * shift; });
  }
  return result;
}

Matrix map_shifts(const Matrix& statistics, double relevance) {
  Matrix result(statistics.rows(), statistics.cols() - 1, Type::f32);
  for (Index k = 0; k < result.rows(); ++k) {
    const auto* row = statistics.row<float>(k);
    const auto share = static_cast<float>(1 / (row[0] + relevance));
    std::transform(row + 1, row + statistics.cols(), result.writable_row<float>(k),
                   [share](float sum) { return share * sum; });
  }
  return result;
}

}  // namespace mess::gmm
