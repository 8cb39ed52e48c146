// Rows into columns.
#pragma once

#include "base/index.h"

namespace mess::kernels {

/// out[c * out_stride + r] = x[r * stride + c].
template <class T>
struct Transposal {
  const T* x;
  Index rows;
  Index cols;
  Index stride;
  T* out;
  Index out_stride;
};

void transpose(const Transposal<float>& transposal);
void transpose(const Transposal<double>& transposal);

}  // namespace mess::kernels
