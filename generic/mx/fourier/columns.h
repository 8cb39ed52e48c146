// Fourier transforms and convolution down the columns of a matrix. A complex matrix is a pair: its
// real and imaginary parts. The inverse transforms divide by the length.
#pragma once

#include <optional>

#include "mx/arrays/broadcast.h"

namespace mess::mx {

struct FourierOptions {
  /// Of the transform; the input is cut, or padded with zeros, to fit.
  std::optional<Index> length;
};

Matrices fft(const Value& real, const Value& imaginary, const FourierOptions& options);
Matrices inverse_fft(const Value& real, const Value& imaginary, const FourierOptions& options);

/// Bins 0 ... length / 2 of the transform of real columns.
Matrices real_fft(const Matrix& x, const FourierOptions& options);
/// The real columns with those bins; by default, 2 (bins - 1) rows of them.
Matrix inverse_real_fft(const Value& real, const Value& imaginary, const FourierOptions& options);

/// Every output, the middle ones as many as x has rows, or those that need no zeros beyond x.
enum class Overlap { full, same, valid };
inline std::vector<std::string> names_of(Overlap /*mode*/) { return {"full", "same", "valid"}; }

struct ConvolutionOptions {
  Overlap mode = Overlap::full;
};
/// Each column convolved with one row or column of taps, with the type and rate of x.
Matrix convolution(const Matrix& x, const Matrix& taps, const ConvolutionOptions& options);

}  // namespace mess::mx
