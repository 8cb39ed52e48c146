// Counts, sums and sums of squares of the frames that fall to each of several cells or components:
// the sufficient statistics of Eq. B.19-B.22. Each cell's sums are taken around an origin near its
// mean, so that variances do not come from the difference of two large numbers.
#pragma once

#include <span>
#include <vector>

#include "data/record.h"
#include "kernels/models/frame_block.h"
#include "memory/buffer.h"

namespace mess {

enum class Covariance { diagonal, full };
inline std::vector<std::string> names_of(Covariance /*covariance*/) { return {"diagonal", "full"}; }

class Moments {
 public:
  /// Zero sums around the rows of `origins`, which are doubles.
  explicit Moments(Matrix origins, Covariance covariance = Covariance::diagonal);
  explicit Moments(const Record& record);

  Index cells() const { return origins_.rows(); }
  Index dims() const { return origins_.cols(); }
  Covariance covariance() const { return covariance_; }

  double count(Index k) const { return counts_[k]; }
  double total_count() const;
  /// The sums of x - origin.
  const double* first(Index k) const { return &first_[k * stride_]; }
  /// The mean of a cell's frames; its origin if it has none.
  double mean(Index k, Index d) const;
  /// The weighted sum of (x[i] - a)(x[j] - b) over a cell's frames. If diagonal, i must be j.
  double scatter(Index k, Index i, Index j, double a, double b) const;
  double scatter(Index k, Index d, double around) const { return scatter(k, d, d, around, around); }
  /// The variance of all frames in each dimension, whatever their cell.
  std::vector<double> pooled_variances() const;

  /// Fails unless these are sums around those origins, and so from the same model.
  void require_from(const Matrix& origins, Covariance covariance) const;
  Moments& operator+=(const Moments& other);

  /// Where a kernel adds its sums; `centred_origins` are the origins as the kernel sees them.
  kernels::MomentSums sums(const float* centred_origins);

  Index bytes() const { return (first_.size() + second_.size()) * Index{sizeof(double)}; }
  Record record() const;

 private:
  /// Zeros at first. Every task makes its own, so they come from the pool and fault no page in.
  class Sums {
   public:
    explicit Sums(Index rows, Index cols)
        : size_(rows * cols), values_(Buffer<double>::zeros(rows, cols)) {}
    Sums(const Sums& other) : Sums(other.size_, 1) {
      std::copy(other.begin(), other.end(), begin());
    }
    Sums(Sums&&) = default;
    Sums& operator=(const Sums& other) { return *this = Sums(other); }
    Sums& operator=(Sums&&) = default;
    ~Sums() = default;

    Index size() const { return size_; }
    double* begin() { return values_.data(); }
    const double* begin() const { return values_.data(); }
    const double* end() const { return begin() + size_; }
    const double& operator[](Index i) const { return values_[i]; }

   private:
    Index size_;
    Buffer<double> values_;
  };

  Index second_rows() const { return covariance_ == Covariance::full ? cells() * dims() : cells(); }

  Matrix origins_;
  Covariance covariance_;
  Index stride_;
  Sums counts_;
  Sums first_;
  Sums second_;
};

/// The means of a model as single-precision kernels see them: less a centre, in padded rows.
struct CentredPoints {
  CentredPoints(const Matrix& points, std::span<const double> weights);

  std::vector<double> centre;
  Matrix rows;     ///< float, padded with zeros
  Matrix origins;  ///< centre + rows in double: the points, but for rounding
};

}  // namespace mess
