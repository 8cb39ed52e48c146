#include "mx/fourier/fft.h"

#include <fftw3.h>

#include <bit>
#include <map>
#include <mutex>
#include <numeric>

#include "base/error.h"
#include "kernels/signal/fir.h"
#include "threads/parallel.h"

namespace mess::mx {
namespace {

using Plan = std::shared_ptr<fftw_plan_s>;
enum class Transform { from_real, to_real, forward, backward };

/// FFTW takes its input as writable even where it only reads it.
template <class T>
auto* raw(const Buffer<T>& buffer) {
  using Raw = std::conditional_t<std::is_same_v<T, Complex>, fftw_complex, double>;
  return reinterpret_cast<Raw*>(const_cast<T*>(buffer.data()));
}

fftw_plan make_plan(Transform transform, int length) {
  // Estimating touches neither buffer; it only notes their alignment.
  const Buffer<Complex> in(length);
  const Buffer<Complex> out(length);
  switch (transform) {
    case Transform::from_real:
      return fftw_plan_dft_r2c_1d(length, *raw(in), raw(out), FFTW_ESTIMATE);
    case Transform::to_real: return fftw_plan_dft_c2r_1d(length, raw(in), *raw(out), FFTW_ESTIMATE);
    default:
      return fftw_plan_dft_1d(length, raw(in), raw(out),
                              transform == Transform::forward ? FFTW_FORWARD : FFTW_BACKWARD,
                              FFTW_ESTIMATE);
  }
}

Plan plan_for(Transform transform, Index length) {
  // FFTW aborts when it runs out of memory, and a prime length takes many times its own size.
  require_within(static_cast<double>(length), 1, 1 << 28, "the length of a transform");
  require_memory(160.0 * static_cast<double>(length));

  // Making and destroying plans must be serialised. The cache is emptied with the lock held,
  // and never destroyed, as a cancelled transform may still be running at exit.
  static std::recursive_mutex planner;
  static auto& cache = *new std::map<std::pair<Transform, Index>, Plan>;
  static Index cached_length = 0;
  const std::lock_guard lock(planner);
  if (const auto found = cache.find({transform, length}); found != cache.end()) {
    return found->second;
  }
  if (cache.size() >= 256 || cached_length > Index{1} << 23) {
    cache.clear();
    cached_length = 0;
  }
  cached_length += length;
  return cache[{transform, length}] =
             Plan(make_plan(transform, static_cast<int>(length)), [](fftw_plan plan) {
               const std::lock_guard destroying(planner);
               fftw_destroy_plan(plan);
             });
}

/// Copies `count` values of x from `first` on, with zeros where it has none.
template <class T>
void copy_padded(std::span<const T> x, Index first, Index count, double* out) {
  const Index before = std::clamp<Index>(-first, 0, count);
  const Index known = std::clamp<Index>(std::ssize(x) - (first + before), 0, count - before);
  std::fill_n(out, before, 0.0);
  std::copy_n(x.data() + (known > 0 ? first + before : 0), known, out + before);
  std::fill(out + before + known, out + count, 0.0);
}

template <class T>
void convolve_directly(std::span<const T> x, std::span<const double> taps, Index first,
                       std::span<T> out) {
  const Index reach = std::ssize(taps) - 1;
  std::vector<Index> offsets(taps.size());
  std::iota(offsets.rbegin(), offsets.rend(), 0);
  parallel_blocks(std::ssize(out), 1536, [&](Index start, Index count) {
    const Index needed = count + reach + kernels::fir_overrun;
    Buffer<double> room(count + needed);
    copy_padded(x, first + start - reach, needed, &room[count]);
    kernels::weighted_sum(&room[count], offsets, taps.data(), {}, room.data(), count);
    std::copy_n(room.data(), count, &out[start]);
  });
}

/// The spectrum of x from `first` on, with zeros where it has no values.
template <class T>
Buffer<Complex> spectrum_from(const RealFft& fft, std::span<const T> x, Index first) {
  Buffer<double> samples(fft.length());
  copy_padded(x, first, fft.length(), samples.data());
  Buffer<Complex> spectrum(fft.bins());
  fft.forward(samples, spectrum);
  return spectrum;
}

/// Overlap-save, or one transform if that holds the whole result.
template <class T>
void convolve_by_fft(std::span<const T> x, std::span<const double> taps, Index start,
                     std::span<T> out) {
  const Index full = std::ssize(x) + std::ssize(taps) - 1;
  const Index block = fast_length(std::max<Index>(8 * std::ssize(taps), 2048));
  const RealFft fft(std::min(block, fast_length(full)));
  const Index overlap = fft.length() >= full ? start : std::ssize(taps) - 1;
  const double scale = 1 / static_cast<double>(fft.length());
  const Buffer<Complex> response = spectrum_from(fft, taps, 0);
  parallel_blocks(std::ssize(out), fft.length() - overlap, [&](Index first, Index count) {
    Buffer<Complex> spectrum = spectrum_from(fft, x, start + first - overlap);
    // Written out, since the operator's care for infinities keeps the loop from vectorising.
    fftw_complex* const bins = raw(spectrum);
    const fftw_complex* const gains = raw(response);
    for (Index k = 0, end = fft.bins(); k < end; ++k) {
      const double real = scale * (bins[k][0] * gains[k][0] - bins[k][1] * gains[k][1]);
      bins[k][1] = scale * (bins[k][0] * gains[k][1] + bins[k][1] * gains[k][0]);
      bins[k][0] = real;
    }
    Buffer<double> samples(fft.length());
    fft.inverse(spectrum, samples);
    std::copy_n(samples.data() + overlap, count, out.begin() + first);
  });
}

}  // namespace

RealFft::RealFft(Index length)
    : length_(length),
      forward_(plan_for(Transform::from_real, length)),
      inverse_(plan_for(Transform::to_real, length)) {}

void RealFft::forward(const Buffer<double>& samples, Buffer<Complex>& spectrum) const {
  fftw_execute_dft_r2c(forward_.get(), raw(samples), raw(spectrum));
}

void RealFft::inverse(Buffer<Complex>& spectrum, Buffer<double>& samples) const {
  fftw_execute_dft_c2r(inverse_.get(), raw(spectrum), raw(samples));
}

ComplexFft::ComplexFft(Index length)
    : forward_(plan_for(Transform::forward, length)),
      inverse_(plan_for(Transform::backward, length)) {}

void ComplexFft::forward(const Buffer<Complex>& samples, Buffer<Complex>& spectrum) const {
  fftw_execute_dft(forward_.get(), raw(samples), raw(spectrum));
}

void ComplexFft::inverse(const Buffer<Complex>& spectrum, Buffer<Complex>& samples) const {
  fftw_execute_dft(inverse_.get(), raw(spectrum), raw(samples));
}

Index fast_length(Index least) {
  const auto times_power_of_two = [&](Index odd) {
    return odd * static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(divide_up(least, odd))));
  };
  return std::min({times_power_of_two(1), times_power_of_two(3), times_power_of_two(5)});
}

template <class T>
void convolve(std::span<const T> x, std::span<const double> taps, Index first, std::span<T> out) {
  if (!out.empty()) {
    taps.size() <= 48 ? convolve_directly(x, taps, first, out)
                      : convolve_by_fft(x, taps, first, out);
  }
}

template void convolve(std::span<const float>, std::span<const double>, Index, std::span<float>);
template void convolve(std::span<const double>, std::span<const double>, Index, std::span<double>);

std::vector<double> convolve(std::span<const double> a, std::span<const double> b) {
  if (a.size() < b.size()) {
    std::swap(a, b);
  }
  std::vector<double> out(b.empty() ? 0 : a.size() + b.size() - 1);
  convolve<double>(a, b, 0, out);
  return out;
}

}  // namespace mess::mx
