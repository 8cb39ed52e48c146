#include "data/moments.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "data/frames.h"

namespace mess {

Moments::Moments(Matrix origins, Covariance covariance)
    : origins_(std::move(origins)),
      covariance_(covariance),
      stride_(kernels::padded_width(dims())),
      counts_(cells(), 1),
      first_(cells(), stride_),
      second_(second_rows(), stride_) {}

Moments::Moments(const Record& record)
    : Moments(record.numbers("origins"),
              record.numbers("second").rows() > record.numbers("origins").rows()
                  ? Covariance::full
                  : Covariance::diagonal) {
  require(origins_.size() > 0, Fault::format, "the statistics have no cells");
  const std::vector<double> counts = record.numbers("counts", cells(), 1).values();
  require(*std::min_element(counts.begin(), counts.end()) >= 0, Fault::format,
          "a count is negative");
  std::copy(counts.begin(), counts.end(), counts_.begin());
  require(total_count() <= 1e15, Fault::format, "the counts are too large");
  const auto pad = [&](const Matrix& from, Sums& to) {
    for (Index r = 0; r < from.rows(); ++r) {
      std::copy_n(from.row<double>(r), dims(), to.begin() + r * stride_);
    }
  };
  pad(record.numbers("first", cells(), dims()), first_);
  pad(record.numbers("second", second_rows(), dims()), second_);
}

Record Moments::record() const {
  const auto unpadded = [&](const Sums& sums) {
    return tabulate(sums.size() / stride_, dims(),
                    [&](Index r, Index d) { return sums[r * stride_ + d]; });
  };
  return Record({{"origins", origins_},
                 {"counts", Matrix::column({counts_.begin(), counts_.end()})},
                 {"first", unpadded(first_)},
                 {"second", unpadded(second_)}});
}

double Moments::total_count() const { return std::accumulate(counts_.begin(), counts_.end(), 0.0); }

double Moments::mean(Index k, Index d) const {
  return origins_.row<double>(k)[d] + (counts_[k] > 0 ? first_[k * stride_ + d] / counts_[k] : 0);
}

double Moments::scatter(Index k, Index i, Index j, double a, double b) const {
  a -= origins_.row<double>(k)[i];
  b -= origins_.row<double>(k)[j];
  // One triangle serves both, so that rounding cannot break the symmetry.
  const Index row = covariance_ == Covariance::full ? k * dims() + std::max(i, j) : k;
  const double sum = second_[row * stride_ + std::min(i, j)] -
                     (a * first_[k * stride_ + j] + b * first_[k * stride_ + i]) +
                     counts_[k] * (a * b);
  return i == j ? std::max(0.0, sum) : sum;
}

std::vector<double> Moments::pooled_variances() const {
  const double total = total_count();
  std::vector<double> variances(dims());
  for (Index d = 0; d < dims(); ++d) {
    double offset = 0;  // from the first mean, so that a constant column gives exactly zero
    for (Index k = 0; k < cells(); ++k) {
      offset += counts_[k] / total * (mean(k, d) - mean(0, d));
    }
    for (Index k = 0; k < cells(); ++k) {
      variances[d] += scatter(k, d, mean(0, d) + offset) / total;
    }
  }
  return variances;
}

void Moments::require_from(const Matrix& origins, Covariance covariance) const {
  const auto* ours = origins_.row<double>();
  const auto* theirs = origins.row<double>();
  require(covariance == covariance_ && origins.rows() == cells() && origins.cols() == dims() &&
              (ours == theirs || std::equal(ours, ours + origins.size(), theirs)),
          Fault::value, "the statistics were gathered under another model");
}

Moments& Moments::operator+=(const Moments& other) {
  require_from(other.origins_, other.covariance_);
  for (const auto sums : {&Moments::counts_, &Moments::first_, &Moments::second_}) {
    std::transform((other.*sums).begin(), (other.*sums).end(), (this->*sums).begin(),
                   (this->*sums).begin(), std::plus());
  }
  return *this;
}

kernels::MomentSums Moments::sums(const float* centred_origins) {
  return {centred_origins, counts_.begin(), first_.begin(), second_.begin()};
}

CentredPoints::CentredPoints(const Matrix& points, std::span<const double> weights)
    : centre(centre_of(points, weights)),
      rows(Matrix::filled(points.rows(), kernels::padded_width(points.cols()), 0, Type::f32)) {
  Frames(points).copy_centred(0, points.rows(), centre, rows.writable_row<float>(), rows.cols());
  origins = tabulate(points.rows(), points.cols(),
                     [&](Index k, Index d) { return centre[d] + rows.row<float>(k)[d]; });
}

}  // namespace mess
