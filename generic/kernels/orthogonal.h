// Householder's reflections and Givens's rotations, applied to rows of doubles.
#pragma once

#include <span>

#include "base/index.h"

namespace mess::kernels {

/// Rows are aligned, and padded with zeros to a multiple of this. It is the width of a panel too.
constexpr Index panel_cols = 32;

/// I - v v', where v'v is 2 or 0, and v is zero before `first`.
struct Reflection {
  const double* v;
  Index first;
};

/// Row `row` and the next, a and b, become cosine a + sine b and cosine b - sine a.
struct Rotation {
  Index row;
  double cosine;
  double sine;
};

struct PaddedRows {
  double* x;
  Index count;
  Index stride;
};

/// Applies the reflections, in order, to each row of that length.
void reflect_rows(std::span<const Reflection> reflections, const PaddedRows& rows, Index length);

/// Applies the reflection to each column of a panel.
void reflect_panel(const Reflection& reflection, const PaddedRows& panel);

/// Rows of a symmetric matrix lose v w' + w v', and give their products with `next`.
struct SymmetricUpdate {
  const double* v;
  const double* w;
  const double* next;
  double* products;  ///< for every row of the matrix
  Index top;         ///< the number of the first row
  Index left;        ///< `next` is zero before this column, and the rows do not matter there
};

void update_symmetric(const SymmetricUpdate& update, const PaddedRows& rows, Index length);

/// Applies the rotations, in order, to a panel.
void rotate_panel(std::span<const Rotation> rotations, const PaddedRows& panel);

}  // namespace mess::kernels
