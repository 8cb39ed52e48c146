#include "lda/scatter.h"

#include "kernels/arrays/product.h"
#include "threads/parallel.h"

namespace mess::lda {

Scatter::Scatter(const Frames& data) : Scatter(of_all(data)) {}

Scatter::Scatter(const Record& record)
    : count_(static_cast<double>(record.count("count"))),
      mean_(record.numbers("mean", -1, 1).values()),
      products_(record.numbers("products", dims(), dims()).values()) {
  require((count_ > 0) == (dims() > 0), Fault::format, "the count does not fit the mean");
}

Record Scatter::record() const {
  return Record({{"mean", Matrix::column(mean_)},
                 {"products", Matrix::column(products_).reshaped(dims(), dims())}})
      .set("count", count_);
}

Scatter Scatter::of_all(const Frames& data) {
  if (data.count() == 0) {
    return {};
  }
  require_within(static_cast<double>(data.dims()), 1, 8192, "the number of columns");
  return parallel_sum(data.count(), frames_per_task,
                      [&](Index first, Index count) { return Scatter(data, first, count); });
}

Scatter::Scatter(const Frames& data, Index first, Index count)
    : count_(static_cast<double>(count)), mean_(data.dims()), products_(data.dims() * data.dims()) {
  const Index dims = data.dims();
  // Measured from the first frame, a constant column is exactly zero and a large mean is harmless.
  std::vector<double> origin(dims);
  data.copy_centred(first, 1, mean_, origin.data(), dims);
  Buffer<double> rows(count, dims);
  data.copy_centred(first, count, origin, rows.data(), dims);
  kernels::multiply(kernels::Product<double>{dims, count, dims, rows.data(), 1, dims, rows.data(),
                                             products_.data(), dims, 0});
  std::vector<double> sums(dims);
  for (Index t = 0; t < count; ++t) {
    for (Index d = 0; d < dims; ++d) {
      sums[d] += rows[t * dims + d];
    }
  }
  for (Index i = 0; i < dims; ++i) {
    mean_[i] = origin[i] + sums[i] / count_;
    for (Index j = 0; j <= i; ++j) {
      products_[j * dims + i] = products_[i * dims + j] -= sums[i] * sums[j] / count_;
    }
  }
}

Matrix Scatter::covariance() const {
  const Index dims = std::ssize(mean_);
  return tabulate(dims, dims, [&](Index i, Index j) { return products_[i * dims + j] / count_; });
}

Scatter& Scatter::operator+=(const Scatter& other) {
  if (count_ == 0 || other.count_ == 0) {
    return count_ == 0 ? *this = other : *this;
  }
  const Index dims = std::ssize(mean_);
  require(other.dims() == dims, Fault::shape, "cannot add statistics of ", other.dims(),
          " columns to those of ", dims);
  const double share = other.count_ / (count_ + other.count_);
  for (Index i = 0; i < dims; ++i) {
    for (Index j = 0; j < dims; ++j) {
      products_[i * dims + j] += other.products_[i * dims + j] + count_ * share *
                                                                     (other.mean_[i] - mean_[i]) *
                                                                     (other.mean_[j] - mean_[j]);
    }
  }
  for (Index i = 0; i < dims; ++i) {
    mean_[i] += share * (other.mean_[i] - mean_[i]);
  }
  count_ += other.count_;
  return *this;
}

}  // namespace mess::lda
