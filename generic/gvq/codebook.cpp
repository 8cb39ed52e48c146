#include "gvq/codebook.h"

#include <array>
#include <cmath>
#include <numeric>

#include "base/cancel.h"
#include "kernels/models/codebook.h"
#include "mx/arrays/shape.h"
#include "threads/parallel.h"

namespace mess::gvq {

Codebook::Codebook(const Matrix& centroids, std::vector<double> variances)
    : centroids_(centroids.as(Type::f64).with_rate(0)),
      variances_(std::move(variances)),
      points_(centroids_, std::vector<double>(size(), 1.0)) {
  require(centroids.size() > 0, Fault::empty, "the centroids are empty");
  require_within(static_cast<double>(size()), 1, 1 << 24, "the number of centroids");
  for (Index k = 0; k < size(); ++k) {
    const auto* row = points_.rows.row<float>(k);
    half_norms_.push_back(static_cast<float>(std::inner_product(row, row + dims(), row, 0.0) / 2));
  }
}

Codebook::Codebook(const Matrix& centroids) : Codebook(centroids, {}) {
  variances_ = partition(Frames(centroids)).pooled_variances();
}

Codebook::Codebook(const Record& record)
    : Codebook(record.numbers("centroids"),
               record.numbers("variances", record.numbers("centroids").cols(), 1).values()) {}

Record Codebook::record() const {
  return Record({{"centroids", centroids_}, {"variances", Matrix::column(variances_)}});
}

template <class Visit>
void Codebook::assign(const Frames& data, Index first, Index count, const Visit& visit) const {
  data.require_dims(dims(), "the codebook");
  data.for_each_block(
      first, count, points_.centre, [&](const kernels::FrameBlock& block, Index at) {
        check_cancelled();
        std::array<std::int32_t, kernels::block_frames> nearest{};
        kernels::nearest_centroids({size(), points_.rows.row<float>(), half_norms_.data()}, block,
                                   nearest.data());
        visit(block, at, nearest.data());
      });
}

Moments Codebook::partition(const Frames& data) const {
  // Each task clears and adds the sums of every cell, so it takes some frames for each.
  const Index task = std::min(round_up(16 * size(), frames_per_task), 4 * frames_per_task);
  return parallel_sum(data.count(), task, [&](Index first, Index count) {
    Moments cells(points_.origins);
    assign(data, first, count,
           [&](const kernels::FrameBlock& block, Index /*at*/, const std::int32_t* nearest) {
             kernels::add_to_cells(block, nearest, size(), cells.sums(points_.rows.row<float>()));
           });
    return cells;
  });
}

Matrix Codebook::encode(const Matrix& x) const {
  const Frames data(x);
  Matrix numbers(x.rows(), 1, Type::f32, x.rate());
  parallel_blocks(x.rows(), frames_per_task, [&](Index first, Index count) {
    assign(data, first, count,
           [&](const kernels::FrameBlock& block, Index at, const std::int32_t* nearest) {
             std::copy_n(nearest, block.count, numbers.writable_row<float>(at));
           });
  });
  return numbers;
}

Matrix Codebook::decode(const Matrix& numbers) const {
  require(numbers.is_vector() || numbers.size() == 0, Fault::shape,
          "the codes must be one column, not ", numbers.shape());
  Buffer<Index> rows(numbers.size());
  for (Index i = 0; i < numbers.size(); ++i) {
    require(is_position(numbers.at(0, i), size()), Fault::value,
            "a code must be a whole number from 0 to ", size() - 1, ", not ", numbers.at(0, i));
    rows[i] = static_cast<Index>(numbers.at(0, i));
  }
  return mx::pick_rows(centroids_, std::span(rows.data(), numbers.size()), numbers.rate());
}

double Codebook::distortion(const Frames& data) const {
  data.require_some();
  const double sum = parallel_sum(data.count(), frames_per_task, [&](Index first, Index count) {
    double part = 0;
    assign(data, first, count,
           [&](const kernels::FrameBlock& block, Index /*at*/, const std::int32_t* nearest) {
             part += kernels::squared_distances(block, nearest, points_.rows.row<float>());
           });
    return part;
  });
  return sum / static_cast<double>(data.count());
}

std::vector<double> score(const std::vector<Codebook>& models, const Matrix& x,
                          const ScoreOptions& options) {
  const Frames data(x);
  const double reference = options.background ? options.background->distortion(data) : 0;
  std::vector<double> scores(models.size());
  parallel_for(std::ssize(models),
               [&](Index m) { scores[m] = reference - models[m].distortion(data); });
  return scores;
}

}  // namespace mess::gvq
