// Parts of a matrix, chosen by Tcl's indices, by a matrix of positions or by a mask.
#pragma once

#include <optional>
#include <string>

#include "mx/arrays/broadcast.h"

namespace mess::mx {

/// Some rows or columns: words such as "3", "end-1", "2:end" and "::-1", or a matrix of positions.
/// Ranges hold both their ends, and are cut to fit, as with lrange. Other positions must exist.
using Selection = std::variant<std::string, Matrix>;

struct SliceOptions {
  Selection rows = ":";
  Selection cols = ":";
};

/// The rate is kept, and divided by the step if the rows are one range.
Matrix slice(const Matrix& x, const SliceOptions& options);

/// A copy of x with `part`, repeated as need be, in the place of that slice.
Matrix replace(const Matrix& x, const Value& part, const SliceOptions& options);

double element(const Matrix& x, const std::string& row, const std::string& col);

/// A column with the positions, row after row, of the elements that are not zero.
Matrix find(const Matrix& mask);

/// The rows that a column marks, the columns that a row marks, or else the elements as a column.
Matrix select(const Matrix& x, const Matrix& mask);

/// As Matrix::reshaped, where -1 stands for what the other side leaves.
Matrix reshape(const Matrix& x, Index rows, Index cols);

/// Copies of x, so many below one another and so many side by side.
Matrix tile(const Matrix& x, Index down, Index across);

}  // namespace mess::mx
