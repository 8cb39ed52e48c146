// The eigensystem of a diagonal matrix plus one of rank one.
#pragma once

#include <vector>

#include "base/matrix.h"

namespace mess::mx {

struct Eigenpairs {
  std::vector<double> values;
  Matrix vectors;  ///< unit rows
};

/// Of diag(poles) + weight z z'. The poles must rise strictly, no element of z may be negligible,
/// and the weight must be positive. None of them may be much above 1.
Eigenpairs rank_one_eigenpairs(const std::vector<double>& poles, const std::vector<double>& z,
                               double weight);

}  // namespace mess::mx
