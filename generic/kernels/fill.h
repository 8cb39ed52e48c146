// Writing runs of elements, where the compiler's loops would use the narrowest vectors.
#pragma once

#include "base/index.h"

namespace mess::kernels {

void fill(float* out, Index count, float value);
void fill(double* out, Index count, double value);

void convert(const float* from, Index count, double* to);
void convert(const double* from, Index count, float* to);

}  // namespace mess::kernels
