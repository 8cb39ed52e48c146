// Fourier transforms of any length in double, from FFTW, and the convolution built on them.
// Everything here is thread-safe.
#pragma once

#include <complex>
#include <memory>
#include <span>
#include <vector>

#include "memory/buffer.h"

struct fftw_plan_s;

namespace mess::mx {

using Complex = std::complex<double>;

/// X[k] = sum_t x[t] exp(-2 pi i k t / n), and its inverse without the factor 1 / n. Plans are
/// cached, so making one of these again is cheap. Input and output are distinct buffers.
class RealFft {
 public:
  explicit RealFft(Index length);

  Index length() const { return length_; }
  Index bins() const { return length_ / 2 + 1; }

  void forward(const Buffer<double>& samples, Buffer<Complex>& spectrum) const;
  /// Spoils the spectrum.
  void inverse(Buffer<Complex>& spectrum, Buffer<double>& samples) const;

 private:
  Index length_;
  std::shared_ptr<fftw_plan_s> forward_;
  std::shared_ptr<fftw_plan_s> inverse_;
};

/// The same for complex sequences.
class ComplexFft {
 public:
  explicit ComplexFft(Index length);

  void forward(const Buffer<Complex>& samples, Buffer<Complex>& spectrum) const;
  void inverse(const Buffer<Complex>& spectrum, Buffer<Complex>& samples) const;

 private:
  std::shared_ptr<fftw_plan_s> forward_;
  std::shared_ptr<fftw_plan_s> inverse_;
};

/// The shortest quick length (2^k, 3 * 2^k or 5 * 2^k) that is at least `least`.
Index fast_length(Index least);

/// The full linear convolution: a.size() + b.size() - 1 values, or none if either is empty. Long
/// sequences go through the FFT, whose error is about 1e-16 of the largest output nearby, and
/// which spreads a NaN or infinity beyond the outputs that depend on it.
std::vector<double> convolve(std::span<const double> a, std::span<const double> b);

/// Fills `out` with some of those values, from `first` on, computed in double.
template <class T>
void convolve(std::span<const T> x, std::span<const double> taps, Index first, std::span<T> out);

}  // namespace mess::mx
