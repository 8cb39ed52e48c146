#include "lda/filters.h"

#include <algorithm>
#include <numeric>

#include "lda/trajectories.h"
#include "threads/parallel.h"

namespace mess::lda {
namespace {

/// A copy of the data that is higher by c moves all classes alike, and adds c^2 / 4 to every
/// covariance within them.
Separation with_offset(Separation band, double deviations) {
  const Index size = band.within.rows();
  const double variance = band.within.at(size / 2, size / 2) + band.between.at(size / 2, size / 2);
  band.within = tabulate(size, size, [&](Index i, Index j) {
    return band.within.at(i, j) + deviations * deviations * variance / 4;
  });
  return band;
}

Separation pooled(const std::vector<Separation>& bands) {
  const Separation& first = bands.front();
  const auto mean_of = [&](Matrix Separation::*part) {
    return tabulate(first.within.rows(), first.within.cols(), [&](Index i, Index j) {
      double sum = 0;
      for (const Separation& band : bands) {
        sum += (band.*part).at(i, j);
      }
      return sum / static_cast<double>(bands.size());
    });
  };
  return {first.mean, mean_of(&Separation::within), mean_of(&Separation::between), first.classes};
}

/// Discriminant k of each band as taps. A discriminant's sign is arbitrary, so each band's is
/// turned to agree with the band before.
Matrix taps_of(const Matrices& vectors, Index k) {
  const Index length = vectors.front().rows();
  std::vector<double> signs(vectors.size(), 1);
  for (std::size_t b = 1; b < vectors.size(); ++b) {
    double agreement = 0;
    for (Index i = 0; i < length; ++i) {
      agreement += vectors[b].at(i, k) * vectors[b - 1].at(i, k);
    }
    signs[b] = agreement < 0 ? -signs[b - 1] : signs[b - 1];
  }
  return tabulate(length, std::ssize(vectors),
                  [&](Index i, Index b) { return signs[b] * vectors[b].at(length - 1 - i, k); });
}

}  // namespace

std::pair<Matrices, Matrix> design_filters(const Frames& data, const FilterOptions& options) {
  const Index length = options.taps;
  require(length >= 3 && length <= 1001 && length % 2 == 1, Fault::value,
          "-taps must be an odd number between 3 and 1001, not ", length);
  require_within(options.offset, 0, 1000, "-offset");
  data.require_some();
  require_memory(3.0 * sizeof(double) * static_cast<double>(data.dims() * length * length));
  const std::vector<Stretches> stretches = stretches_of(data, options);

  std::vector<Separation> bands(data.dims());
  parallel_for(data.dims(), [&](Index b) {
    bands[b] =
        with_offset(trajectory_statistics(data, stretches, b, length).separation(), options.offset);
  });
  if (options.pool) {
    bands = {pooled(bands)};
  }
  Matrices vectors(bands.size());
  std::vector<std::vector<double>> values(bands.size());
  parallel_for(std::ssize(bands), [&](Index b) {
    const Transform all = discriminants(bands[b], {{length}, options.condition});
    vectors[b] = all.vectors();
    values[b] = all.values().values();
  });

  // Pooled bands each have their own class means, and so more directions than the classes alone.
  const Index most =
      std::min(length, (bands.front().classes - 1) * (options.pool ? data.dims() : 1));
  const Index count = options.dims.value_or(std::min<Index>(3, most));
  require_within(static_cast<double>(count), 1, static_cast<double>(most), "-dims");
  const Matrix& longest =
      *std::max_element(data.utterances().begin(), data.utterances().end(),
                        [](const Matrix& a, const Matrix& b) { return a.rows() < b.rows(); });
  Matrices filters;
  for (Index k = 0; k < count; ++k) {
    filters.push_back(taps_of(vectors, k).with_rate(longest.rate()));
  }
  return {filters, tabulate(count, std::ssize(bands), [&](Index k, Index b) {
            const double sum = std::accumulate(values[b].begin(), values[b].end(), 0.0);
            return sum > 0 ? values[b][k] / sum : 0;
          })};
}

}  // namespace mess::lda
