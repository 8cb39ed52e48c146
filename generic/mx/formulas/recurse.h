// Recursive filters written as formulas: y[t] = f(inputs, y[t-1], y[t-2], ...).
#pragma once

#include "mx/formulas/evaluate.h"

namespace mess::mx {

/// Runs down the rows, on all columns at once. Before the first row, y is the first row of `start`.
/// The result has the shape, type and rate of the inputs and `start` combined.
Matrix recurse(const Expression& formula, const Expression& start);

}  // namespace mess::mx
