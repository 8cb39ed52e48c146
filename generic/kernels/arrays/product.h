// The matrix product.
#pragma once

#include "base/index.h"

namespace mess::kernels {

/// c = a b, where a is rows x depth and b is depth x cols. A row of c depends on that row of a
/// alone, to the bit.
template <class T>
struct Product {
  Index rows;
  Index depth;
  Index cols;
  const T* a;
  Index a_row_step;
  Index a_col_step;  ///< swap the two steps to multiply by a transpose
  const T* b;
  T* c;
  Index stride = cols;  ///< between the rows of b, and of c
  /// Elements of c further than this right of the diagonal need not be computed.
  Index reach = cols;
  bool adds = false;  ///< c gains the product, and is not replaced by it
};

void multiply(const Product<float>& product);
void multiply(const Product<double>& product);

}  // namespace mess::kernels
