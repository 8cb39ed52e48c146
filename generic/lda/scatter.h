// The mean and covariance of frames, in double.
#pragma once

#include <vector>

#include "data/frames.h"
#include "data/record.h"

namespace mess::lda {

/// A count, a mean and the sum of outer products around that mean. Sums of parts add up.
class Scatter {
 public:
  /// Of no frames.
  Scatter() = default;
  explicit Scatter(const Frames& data);
  explicit Scatter(const Record& record);
  Scatter(double count, std::vector<double> mean, std::vector<double> products)
      : count_(count), mean_(std::move(mean)), products_(std::move(products)) {}

  Index dims() const { return std::ssize(mean_); }
  double count() const { return count_; }
  const std::vector<double>& mean() const { return mean_; }
  /// The scatter divided by the count.
  Matrix covariance() const;

  Scatter& operator+=(const Scatter& other);
  Record record() const;

 private:
  Scatter(const Frames& data, Index first, Index count);
  static Scatter of_all(const Frames& data);

  double count_ = 0;
  std::vector<double> mean_;
  std::vector<double> products_;
};

}  // namespace mess::lda
