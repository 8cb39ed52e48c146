#include "lda/trajectories.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/cancel.h"
#include "kernels/arrays/product.h"
#include "kernels/signal/fir.h"

namespace mess::lda {
namespace {

void add_multiple(double* __restrict to, double factor, const double* __restrict from,
                  Index count) {
  for (Index i = 0; i < count; ++i) {
    to[i] += factor * from[i];
  }
}

/// The sum of outer products z z'. The vectors wait until there are enough for a matrix product.
class OuterProducts {
 public:
  explicit OuterProducts(Index length) : length_(length), sums_(length * length) {}

  void add(const double* z) {
    waiting_.insert(waiting_.end(), z, z + length_);
    if (std::ssize(waiting_) == 128 * length_) {
      catch_up();
    }
  }

  void catch_up() {
    if (!waiting_.empty()) {
      kernels::multiply(kernels::Product<double>{length_, std::ssize(waiting_) / length_, length_,
                                                 waiting_.data(), 1, length_, waiting_.data(),
                                                 sums_.data(), length_, 0, true});
      waiting_.clear();
    }
  }

  /// For j <= i, as of the last `catch_up`.
  double at(Index i, Index j) const { return sums_[i * length_ + j]; }

 private:
  Index length_;
  std::vector<double> sums_;
  std::vector<double> waiting_;
};

/// Sums over the vectors z[t] ... z[t + length - 1]. Over a <= t < b, the products obey
/// S[i + 1][j + 1] = S[i][j] + z[b + i] z[b + j] - z[a + i] z[a + j], so only the first row is
/// summed frame by frame, and the rest comes from the vectors at each a and b. The sums do
/// likewise.
class TrajectorySums {
 public:
  explicit TrajectorySums(Index length)
      : length_(length),
        products_(length * length),
        starts_(length - 1),
        ends_(length - 1),
        row_(length) {
    std::iota(offsets_.begin(), offsets_.end(), 0);
  }

  /// z must be readable for `fir_overrun` elements past the last vector.
  void add(const double* z, const Stretches& stretches) {
    Index start = 0;
    for (std::size_t s = 0; s < stretches.size(); ++s) {
      const auto& [first, end, name] = stretches[s];
      Accumulator::Class& members = classes_[name];
      members.count += static_cast<double>(end - first);
      members.sum.resize(length_);
      double sum = std::reduce(z + first, z + end);
      for (Index i = 0; i < length_; ++i) {
        members.sum[i] += sum;
        sum += z[end + i] - z[first + i];
      }
      start = s == 0 || stretches[s - 1].end != first ? first : start;
      if (s + 1 == stretches.size() || stretches[s + 1].first != end) {
        add_run(z + start, end - start);
      }
    }
  }

  Accumulator finish() && {
    double count = 0;
    std::vector<double> mean(length_);
    for (const auto& [name, members] : classes_) {
      count += members.count;
    }
    require(count > 0, Fault::empty, "the data is empty: no frame has a class");
    for (const auto& [name, members] : classes_) {
      add_multiple(mean.data(), 1 / count, members.sum.data(), length_);
    }
    starts_.catch_up();
    ends_.catch_up();
    for (Index i = 1; i < length_; ++i) {
      for (Index j = i; j < length_; ++j) {
        diagonal(i)[j - i] =
            diagonal(i - 1)[j - i] + (ends_.at(j - 1, i - 1) - starts_.at(j - 1, i - 1));
      }
    }
    for (Index i = 0; i < length_; ++i) {
      add_multiple(diagonal(i), -count * mean[i], &mean[i], length_ - i);
      for (Index j = 0; j < i; ++j) {
        products_[i * length_ + j] = products_[j * length_ + i];
      }
    }
    return {Scatter(count, std::move(mean), std::move(products_)), std::move(classes_)};
  }

 private:
  double* diagonal(Index i) { return &products_[i * length_ + i]; }

  void add_run(const double* z, Index count) {
    for (Index t = 0; t < count; t += std::ssize(offsets_)) {
      check_cancelled(t / std::ssize(offsets_));
      const auto offsets = std::span(offsets_).first(std::min(std::ssize(offsets_), count - t));
      kernels::weighted_sum(z + t, offsets, z + t, {}, row_.data(), length_);
      add_multiple(products_.data(), 1, row_.data(), length_);
    }
    starts_.add(z);
    ends_.add(z + count);
  }

  Index length_;
  std::vector<double> products_;
  OuterProducts starts_;
  OuterProducts ends_;
  std::vector<double> row_;
  std::array<Index, 512> offsets_{};
  Accumulator::Classes classes_;
};

}  // namespace

Accumulator trajectory_statistics(const Frames& data, const std::vector<Stretches>& stretches,
                                  Index band, Index length) {
  TrajectorySums sums(length);
  std::optional<double> origin;  // measured from a labelled frame, a large mean is harmless
  std::vector<double> z;
  for (std::size_t u = 0; u < stretches.size(); ++u) {
    if (stretches[u].empty()) {
      continue;
    }
    const Matrix& x = data.utterances()[u];
    origin = origin.value_or(x.at(stretches[u].front().first, band));
    z.resize(x.rows() + length + kernels::fir_overrun);
    for (Index t = 0; t < x.rows() + length; ++t) {
      z[t] = x.at(std::clamp<Index>(t - length / 2, 0, x.rows() - 1), band) - *origin;
    }
    sums.add(z.data(), stretches[u]);
  }
  return std::move(sums).finish();
}

}  // namespace mess::lda
