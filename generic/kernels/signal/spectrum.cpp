#include "kernels/signal/spectrum.h"

#include <cmath>
#include <numbers>

#include "memory/buffer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/signal/spectrum.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mess::kernels::HWY_NAMESPACE {
namespace {

struct Complex {
  Vector re;
  Vector im;
};

HWY_INLINE Complex load(const float* z, Index n) {
  return {hn::Load(floats, z + 2 * n * lanes), hn::Load(floats, z + (2 * n + 1) * lanes)};
}

HWY_INLINE void store(Complex value, float* z, Index n) {
  hn::Store(value.re, floats, z + 2 * n * lanes);
  hn::Store(value.im, floats, z + (2 * n + 1) * lanes);
}

HWY_INLINE Complex plus(Complex a, Complex b) { return {hn::Add(a.re, b.re), hn::Add(a.im, b.im)}; }
HWY_INLINE Complex minus(Complex a, Complex b) {
  return {hn::Sub(a.re, b.re), hn::Sub(a.im, b.im)};
}

/// The product with twiddle k.
HWY_INLINE Complex turn(Complex a, const float* twiddles, Index k) {
  const Vector re = hn::Set(floats, twiddles[2 * k]);
  const Vector im = hn::Set(floats, twiddles[2 * k + 1]);
  return {hn::NegMulAdd(a.im, im, hn::Mul(a.re, re)), hn::MulAdd(a.re, im, hn::Mul(a.im, re))};
}

/// The four-point DFT, in bit-reversed order: bins 0, 2, 1, 3.
HWY_INLINE std::array<Complex, 4> butterfly(Complex a, Complex b, Complex c, Complex d) {
  const Complex even_sum = plus(a, c);
  const Complex odd_sum = plus(b, d);
  const Complex even = minus(a, c);
  const Complex odd = minus(b, d);
  return {plus(even_sum, odd_sum), minus(even_sum, odd_sum),
          Complex{hn::Add(even.re, odd.im), hn::Sub(even.im, odd.re)},
          Complex{hn::Sub(even.re, odd.im), hn::Add(even.im, odd.re)}};
}

HWY_INLINE void store_four(const std::array<Complex, 4>& values, float* z, Index n) {
  MESS_UNROLL
  for (Index i = 0; i < 4; ++i) {
    store(values[i], z, n + i);
  }
}

/// The complex FFT of half the real size, in place by decimation in frequency; bit-reversed output.
HWY_INLINE void transform(const FftTables& fft, float* HWY_RESTRICT z) {
  const float* twiddles = fft.twiddles.data();
  const Index size = fft.size;
  const Index points = size / 2;
  Index span = points;
  for (; span > 8; span /= 4) {
    const Index quarter = span / 4;
    const Index step = size / span;
    for (Index start = 0; start < points; start += span) {
      for (Index j = 0, n = start; j < quarter; ++j, ++n) {
        const auto y = butterfly(load(z, n), load(z, n + quarter), load(z, n + 2 * quarter),
                                 load(z, n + 3 * quarter));
        store(y[0], z, n);
        store(turn(y[1], twiddles, 2 * j * step), z, n + quarter);
        store(turn(y[2], twiddles, j * step), z, n + 2 * quarter);
        store(turn(y[3], twiddles, 3 * j * step), z, n + 3 * quarter);
      }
    }
  }
  for (Index n = 0; n < points; n += span) {
    if (span == 4) {
      store_four(butterfly(load(z, n), load(z, n + 1), load(z, n + 2), load(z, n + 3)), z, n);
      continue;
    }
    // Without the braces GCC writes a constructor for Complex, which cannot use NEON.
    Complex sums[4]{};
    Complex differences[4]{};
    MESS_UNROLL
    for (Index j = 0; j < 4; ++j) {
      sums[j] = plus(load(z, n + j), load(z, n + j + 4));
      const Complex difference = minus(load(z, n + j), load(z, n + j + 4));
      differences[j] = j == 0 ? difference : turn(difference, twiddles, j * size / 8);
    }
    store_four(butterfly(sums[0], sums[1], sums[2], sums[3]), z, n);
    store_four(butterfly(differences[0], differences[1], differences[2], differences[3]), z, n + 4);
  }
}

/// Untangles the even and odd samples, X[k] = E[k] + w^k O[k], and writes |2 X[k]|^2.
HWY_INLINE void power_spectrum(const FftTables& fft, const float* z, float* HWY_RESTRICT power) {
  const Index points = fft.size / 2;
  const float* twiddles = fft.twiddles.data();
  const std::int32_t* positions = fft.positions.data();
  const auto put = [&](Complex x, Index bin) HWY_ATTR {
    hn::Store(hn::MulAdd(x.re, x.re, hn::Mul(x.im, x.im)), floats, power + bin * lanes);
  };
  for (Index k = 0; k <= points / 2; ++k) {
    const Complex a = load(z, positions[k]);
    const Complex b = load(z, positions[(points - k) & (points - 1)]);
    const Complex even{hn::Add(a.re, b.re), hn::Sub(a.im, b.im)};
    const Complex odd = turn({hn::Add(a.im, b.im), hn::Sub(b.re, a.re)}, twiddles, k);
    put(plus(even, odd), k);
    put(minus(even, odd), points - k);
  }
}

/// Pre-emphasises and windows a frame in each lane. Returns the frames' energies, if the plan asks.
HWY_INLINE Vector load_frames(const SpectrumPlan& plan, const float* samples,
                              const LaneRows& frames, float* HWY_RESTRICT z) {
  std::array<float, lanes> before;
  for (Index lane = 0; lane < lanes; ++lane) {
    before[lane] = plan.isolated ? frames[lane][0] : frames[lane] == samples ? 0 : frames[lane][-1];
  }
  Vector previous = hn::LoadU(floats, before.data());
  const Vector emphasis = hn::Set(floats, plan.preemphasis);
  const float* window = plan.window.data();
  const Index length = std::ssize(plan.window);
  const auto put = [&](Index n, Vector x) HWY_ATTR {
    hn::Store(hn::Mul(hn::NegMulAdd(emphasis, previous, x), hn::Set(floats, window[n])), floats,
              z + n * lanes);
    previous = x;
  };
  Vector energy = hn::Zero(floats);
  if (plan.demean || plan.energy) {
    Vector sum = hn::Zero(floats);
    for_each_column(frames, length, [&](Index n, Vector x) HWY_ATTR {
      hn::Store(x, floats, z + n * lanes);
      sum = hn::Add(sum, x);
    });
    const Vector mean =
        plan.demean ? hn::Div(sum, hn::Set(floats, static_cast<float>(length))) : hn::Zero(floats);
    previous = hn::Sub(previous, mean);
    for (Index n = 0; n < length; ++n) {
      const Vector x = hn::Sub(hn::Load(floats, z + n * lanes), mean);
      energy = hn::MulAdd(x, x, energy);
      put(n, x);
    }
  } else {
    for_each_column(frames, length, put);
  }
  std::fill(z + length * lanes, z + plan.fft.size * lanes, 0.0F);
  return hn::Mul(energy, hn::Set(floats, plan.scale * plan.scale));
}

HWY_INLINE Vector weighted_sum(const Band& band, const float* spectrum) {
  const float* bins = spectrum + band.first_bin * lanes;
  Vector sum = hn::Zero(floats);
  for (const float weight : band.weights) {
    sum = hn::MulAdd(hn::Set(floats, weight), hn::Load(floats, bins), sum);
    bins += lanes;
  }
  return sum;
}

/// Replaces each of `count` vectors by a function of it.
template <class Function>
HWY_INLINE void update(float* vectors, Index count, const Function& function) {
  for (Index i = 0; i < count; ++i) {
    hn::Store(function(hn::Load(floats, vectors + i * lanes)), floats, vectors + i * lanes);
  }
}

void analyse(const SpectrumPlan& plan, const float* samples, Index first, Index count, float* out) {
  const Index bins = plan.fft.size / 2 + 1;
  const Index bands = std::ssize(plan.bands);
  const Index columns = plan.columns();
  const float half = plan.scale / 2;  // the spectrum is of 2 X
  const Vector gain = hn::Set(floats, plan.power ? half * half : half);
  const Vector floor = hn::Set(floats, plan.floor);
  Buffer<float> z(plan.fft.size, lanes);
  Buffer<float> spectrum(bins, lanes);
  Buffer<float> energies(columns, lanes);
  Buffer<float> rows(columns + 1, lanes);
  for (Index done = 0; done < count; done += lanes) {
    const LaneRows frames = lane_rows(samples, plan.shift, first + done, first + count);
    const Vector energy = load_frames(plan, samples, frames, z.data());
    if (plan.energy) {
      hn::Store(hn::Log(floats, hn::Max(energy, floor)), floats, &energies[bands * lanes]);
    }
    transform(plan.fft, z.data());
    power_spectrum(plan.fft, z.data(), spectrum.data());
    if (!plan.power) {
      update(spectrum.data(), bins, [](Vector x) HWY_ATTR { return hn::Sqrt(x); });
    }
    for (Index b = 0; b < bands; ++b) {
      const Vector sum = hn::Mul(weighted_sum(plan.bands[b], spectrum.data()), gain);
      hn::Store(hn::Max(sum, floor), floats, &energies[b * lanes]);
    }
    if (plan.log) {
      update(energies.data(), bands, [](Vector x) HWY_ATTR { return hn::Log(floats, x); });
    }
    // From the last columns back, so that what runs over the end of a row is overwritten.
    for (Index c = round_up(columns, lanes) - lanes; c >= 0; c -= lanes) {
      for_each_column(lane_rows(energies.data(), lanes, c, columns), lanes,
                      [&](Index lane, Vector x)
                          HWY_ATTR { hn::StoreU(x, floats, &rows[lane * columns + c]); });
    }
    std::copy_n(rows.data(), std::min(lanes, count - done) * columns, out + done * columns);
  }
}

}  // namespace
}  // namespace mess::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mess::kernels {

HWY_EXPORT(analyse);

FftTables::FftTables(Index fft_size) : size(fft_size), twiddles(2 * size), positions(size / 2) {
  for (Index k = 0; k < size; ++k) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(size);
    twiddles[2 * k] = static_cast<float>(std::cos(angle));
    twiddles[2 * k + 1] = static_cast<float>(-std::sin(angle));
  }
  for (Index k = 1; k < size / 2; ++k) {
    positions[k] = static_cast<std::int32_t>(positions[k / 2] / 2 + k % 2 * (size / 4));
  }
}

void band_energies(const SpectrumPlan& plan, const float* samples, Index first, Index count,
                   float* out) {
  HWY_DYNAMIC_DISPATCH(analyse)(plan, samples, first, count, out);
}

}  // namespace mess::kernels
#endif
