// Taking matrices apart and putting them together. Element types are kept, or promoted when mixed.
#pragma once

#include <span>

#include "data/matrix.h"

namespace mess::mx {

Matrix transpose(const Matrix& x);

/// `count` rows or columns from `first` on, which must exist. The rate is kept.
Matrix rows(const Matrix& x, Index first, Index count);
Matrix columns(const Matrix& x, Index first, Index count);

/// The rows at these positions, which must exist, at the given rate.
Matrix pick_rows(const Matrix& x, std::span<const Index> positions, double rate);

/// The parts side by side. They must have as many rows, and one rate.
Matrix join_columns(const Matrices& parts);

/// The parts one below another. They must have as many columns, and one rate.
Matrix join_rows(const Matrices& parts);

}  // namespace mess::mx
