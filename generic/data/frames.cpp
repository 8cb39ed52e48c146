#include "data/frames.h"

#include <algorithm>
#include <numeric>

#include "kernels/arrays/centre.h"
#include "threads/parallel.h"

namespace mess {

Frames::Frames(Matrices utterances) : utterances_(std::move(utterances)) {
  double rate = 0;
  for (const Matrix& x : utterances_) {
    if (x.rows() > 0) {
      require(x.cols() > 0, Fault::empty, "the data has no columns");
      require(dims_ == 0 || x.cols() == dims_, Fault::shape,
              "the utterances differ in width: ", dims_, " and ", x.cols(), " columns");
      dims_ = x.cols();
      rate = common_rate(rate, x.rate());
    }
    starts_.push_back(starts_.back() + x.rows());
  }
  parallel_for(std::ssize(utterances_), [&](Index i) {
    require_finite(utterances_[i],
                   utterances_.size() == 1 ? "the data" : "utterance " + std::to_string(i),
                   largest_squarable);
  });
}

void Frames::require_some() const {
  require(count() > 0, Fault::empty, "the data is empty: it has no frames");
}

void Frames::require_dims(Index dims, std::string_view owner) const {
  require(count() == 0 || dims_ == dims, Fault::shape, "the data has ", dims_, " columns, but ",
          owner, " has ", dims, " dimensions");
}

template <class T>
void Frames::copy_centred(Index first, Index count, std::span<const double> centre, T* out,
                          Index stride) const {
  const Index end = first + count;
  const Index dims = dims_;
  auto u = std::upper_bound(starts_.begin(), starts_.end(), first) - starts_.begin() - 1;
  for (Index at = first; at < end; ++u) {
    const Matrix& x = utterances_[u];
    with_type(x.type(), [&]<class Source>() {
      using Wide = std::common_type_t<Source, T>;
      const std::vector<Wide> shift(centre.begin(), centre.end());
      const Index stop = std::min(end, starts_[u + 1]);
      if constexpr (std::is_same_v<Wide, float>) {
        kernels::centre_rows(x.row<float>(at - starts_[u]), stop - at, dims, shift.data(),
                             out + (at - first) * stride, stride);
        at = stop;
      }
      for (; at < stop; ++at) {
        const Source* __restrict from = x.row<Source>(at - starts_[u]);
        T* __restrict to = out + (at - first) * stride;
        for (Index d = 0; d < dims; ++d) {
          to[d] = static_cast<T>(from[d] - shift[d]);
        }
      }
    });
  }
}

template void Frames::copy_centred(Index, Index, std::span<const double>, float*, Index) const;
template void Frames::copy_centred(Index, Index, std::span<const double>, double*, Index) const;

std::vector<double> centre_of(const Matrix& points, std::span<const double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<double> centre(points.cols());
  for (Index k = 0; k < points.rows(); ++k) {
    for (Index d = 0; d < points.cols(); ++d) {
      centre[d] += weights[k] / total * points.at(k, d);
    }
  }
  const std::vector<float> rounded(centre.begin(), centre.end());
  return {rounded.begin(), rounded.end()};
}

}  // namespace mess
