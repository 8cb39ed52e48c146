// Sums in double: down the columns of a matrix, or across its rows.
#pragma once

#include "base/index.h"

namespace mess::kernels {

/// `squares` sums (x - centre)^2.
enum class Fold { sum, squares };

/// `totals` and `centres` have an element for each line that is folded.
template <class T>
struct Folding {
  Fold fold;
  const T* x;  ///< contiguous rows
  Index rows;
  Index cols;
  const double* centres;
  double* totals;
};

/// Folds each column into what its total already holds.
void fold_down(const Folding<float>& folding);
void fold_down(const Folding<double>& folding);

/// Sets each row's total.
void fold_across(const Folding<float>& folding);
void fold_across(const Folding<double>& folding);

}  // namespace mess::kernels
