#include "mx/fourier/columns.h"

#include "mx/arrays/axis.h"
#include "mx/fourier/fft.h"
#include "threads/parallel.h"

namespace mess::mx {
namespace {

/// The two parts of a complex matrix, in one shape and type.
struct Parts {
  Parts(Index rows, Index cols, Type type) : real(rows, cols, type), imaginary(rows, cols, type) {}
  Parts(const Value& real_part, const Value& imaginary_part) {
    const Layout layout = combined(layout_of(real_part), layout_of(imaginary_part));
    real = broadcast(real_part, layout);
    imaginary = broadcast(imaginary_part, layout);
  }

  /// These take an element by its place among all, row after row.
  template <class T>
  auto reader() const {
    return [re = real.row<T>(), im = imaginary.row<T>()](Index i) { return Complex(re[i], im[i]); };
  }
  template <class T>
  auto writer(double scale) {
    return [=, re = real.writable_row<T>(), im = imaginary.writable_row<T>()](Index i, Complex z) {
      re[i] = static_cast<T>(scale * z.real());
      im[i] = static_cast<T>(scale * z.imag());
    };
  }

  Matrix real;
  Matrix imaginary;
};

/// Takes each column of a matrix like x, cut or padded to `from_length`, through the transform, on
/// all cores.
template <class To, class Read, class Transform, class Write>
void transform_columns(const Matrix& x, Index from_length, Index to_length, Read read,
                       const Transform& transform, Write write) {
  using From = decltype(read(0));
  const Index kept = std::min(x.rows(), from_length);
  parallel_blocks(x.cols(), lines_per_task(from_length), [&](Index left, Index count) {
    Buffer<From> from(from_length);
    Buffer<To> to(to_length);
    for (Index c = left; c < left + count; ++c) {
      for (Index r = 0; r < from_length; ++r) {
        from[r] = r < kept ? read(r * x.cols() + c) : From();
      }
      transform(from, to);
      for (Index r = 0; r < to_length; ++r) {
        write(r * x.cols() + c, to[r]);
      }
    }
  });
}

Matrices complex_transform(const Parts& in, const FourierOptions& options, bool inverse) {
  const Index length = options.length.value_or(in.real.rows());
  const ComplexFft fft(length);
  Parts out(length, in.real.cols(), in.real.type());
  with_type(in.real.type(), [&]<class T>() {
    transform_columns<Complex>(
        in.real, length, length, in.reader<T>(),
        [&](auto& from, auto& to) { inverse ? fft.inverse(from, to) : fft.forward(from, to); },
        out.writer<T>(inverse ? 1 / static_cast<double>(length) : 1));
  });
  return {out.real, out.imaginary};
}

}  // namespace

Matrices fft(const Value& real, const Value& imaginary, const FourierOptions& options) {
  return complex_transform({real, imaginary}, options, false);
}

Matrices inverse_fft(const Value& real, const Value& imaginary, const FourierOptions& options) {
  return complex_transform({real, imaginary}, options, true);
}

Matrices real_fft(const Matrix& x, const FourierOptions& options) {
  const RealFft fft(options.length.value_or(x.rows()));
  Parts out(fft.bins(), x.cols(), x.type());
  with_type(x.type(), [&]<class T>() {
    transform_columns<Complex>(
        x, fft.length(), fft.bins(),
        [samples = x.row<T>()](Index i) -> double { return samples[i]; },
        [&](auto& from, auto& to) { fft.forward(from, to); }, out.writer<T>(1));
  });
  return {out.real, out.imaginary};
}

Matrix inverse_real_fft(const Value& real, const Value& imaginary, const FourierOptions& options) {
  const Parts in(real, imaginary);
  const RealFft fft(options.length.value_or(2 * (in.real.rows() - 1)));
  Matrix out(fft.length(), in.real.cols(), in.real.type());
  with_type(out.type(), [&]<class T>() {
    transform_columns<double>(
        in.real, fft.bins(), fft.length(), in.reader<T>(),
        [&](auto& from, auto& to) { fft.inverse(from, to); },
        [samples = out.writable_row<T>(), scale = 1 / static_cast<double>(fft.length())](
            Index i, double sample) { samples[i] = static_cast<T>(scale * sample); });
  });
  return out;
}

Matrix convolution(const Matrix& x, const Matrix& taps, const ConvolutionOptions& options) {
  require_vector(taps, "the taps");
  require_finite(taps, "the taps");
  require_finite(x, "the signal");
  common_rate(x.rate(), taps.rate());
  const Index reach = taps.size() - 1;
  const Overlap mode = options.mode;
  const Index first = mode == Overlap::full ? 0 : mode == Overlap::same ? reach / 2 : reach;
  const Index extra = mode == Overlap::full ? reach : mode == Overlap::same ? 0 : -reach;
  const Index count = x.rows() > 0 ? std::max<Index>(x.rows() + extra, 0) : 0;
  const std::vector<double> weights = taps.values();
  return with_type(x.type(), [&]<class T>() {
    const auto one = [&](const T* line, T* out) {
      convolve(std::span(line, x.rows()), weights, first, std::span(out, count));
    };
    return map_lines<T, T>(x, Axis::down, count, one).with_rate(x.rate());
  });
}

}  // namespace mess::mx
