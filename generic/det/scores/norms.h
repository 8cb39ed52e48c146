// Score normalisation: (s - mean) / deviation, where both are those of a cohort of impostors.
//
// Every matrix has a row for each test and a column for each model, and results are doubles. A
// score of -infinity, a trial without speech, stays so, and takes no part in a cohort. A cohort
// with no spread only shifts its scores.
#pragma once

#include <optional>

#include "data/matrix.h"

namespace mess::det {

struct NormOptions {
  std::optional<Index> top;  ///< only this many of each cohort's highest scores count
  double prior = 0;  ///< each cohort also has this many scores of mean 0 and deviation `spread`
  double spread = 1;
};

/// By each model's scores on the cohort's tests: z is cohort x models.
Matrix z_norm(const Matrix& scores, const Matrix& z, const NormOptions& options);

/// By each test's scores on the cohort's models: t is tests x cohort.
Matrix t_norm(const Matrix& scores, const Matrix& t, const NormOptions& options);

/// The mean of the two.
Matrix s_norm(const Matrix& scores, const Matrix& z, const Matrix& t, const NormOptions& options);

/// T-norm of Z-normed scores. `both` has the cohort's tests against its models, and Z-norms t.
/// `spread` is that of raw scores; the second step's is 1.
Matrix zt_norm(const Matrix& scores, const Matrix& z, const Matrix& t, const Matrix& both,
               const NormOptions& options);

/// Z-norm of each test by the rows of z that have its handset.
Matrix h_norm(const Matrix& scores, const Matrix& z, const std::vector<std::string>& handsets,
              const std::vector<std::string>& cohort_handsets, const NormOptions& options);

}  // namespace mess::det
