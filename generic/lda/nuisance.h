// Nuisance attribute projection, in single precision, for rows too wide for a covariance matrix.
#pragma once

#include <string>
#include <vector>

#include "data/frames.h"
#include "data/record.h"

namespace mess::lda {

struct NapOptions {
  Index rank = 40;    ///< fewer if the data has fewer
  bool soft = false;  ///< shrink each direction to the spread of the weakest, and do not remove it
  Index passes = 1;   ///< of power iteration
};

/// y = u - sum over i of cuts[i] (u . directions[i]) directions[i], with u = x - mean.
class Nuisance {
 public:
  static constexpr Kind kind{"nap", "nuisance projection"};

  /// The directions in which rows of one class differ most, by seeded subspace iteration.
  Nuisance(const Frames& data, const std::vector<std::string>& classes, const NapOptions& options);
  explicit Nuisance(const Record& record);

  Matrix project(const Frames& data) const;

  Index bytes() const { return mean_.bytes() + directions_.bytes(); }
  Facts facts() const { return {{"dims", mean_.cols()}, {"rank", directions_.rows()}}; }
  Record record() const;

 private:
  Matrix mean_;
  Matrix directions_;  ///< orthonormal rows
  Matrix cuts_;
};

}  // namespace mess::lda
