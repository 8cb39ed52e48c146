// A linear transform of frames: y = (x - mean) vectors.
#pragma once

#include "data/record.h"

namespace mess::lda {

class Transform {
 public:
  static constexpr Kind kind{"lda", "transform"};

  /// A mean for each input, and a column of `vectors` and an eigenvalue for each output. `rank` is
  /// that of the covariance which the transform was estimated from.
  Transform(const Matrix& mean, const Matrix& vectors, const Matrix& values, Index rank);
  explicit Transform(const Record& record);

  const Matrix& mean() const { return mean_; }
  const Matrix& vectors() const { return vectors_; }
  const Matrix& values() const { return values_; }
  Index rank() const { return rank_; }

  Index bytes() const { return mean_.bytes() + vectors_.bytes() + values_.bytes(); }
  Facts facts() const {
    return {{"inputs", vectors_.rows()}, {"outputs", vectors_.cols()}, {"rank", rank_}};
  }
  Record record() const;

 private:
  Matrix mean_;
  Matrix vectors_;
  Matrix values_;
  Index rank_;
};

/// Keeps the element type and the rate of x.
Matrix apply(const Transform& transform, const Matrix& x);

}  // namespace mess::lda
