// Writing runs of elements, where the compiler's loops would use the narrowest vectors.
#pragma once

#include "base/index.h"

namespace mess::kernels {

/// Writes each of `count` values `times` times over.
void repeat_each(const float* values, Index count, Index times, float* out);
void repeat_each(const double* values, Index count, Index times, double* out);

template <class T>
void fill(T* out, Index count, T value) {
  repeat_each(&value, 1, count, out);
}

void convert(const float* from, Index count, double* to);
void convert(const double* from, Index count, float* to);

}  // namespace mess::kernels
