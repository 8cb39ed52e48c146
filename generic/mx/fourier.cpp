#include "mx/fourier.h"

#include "base/parallel.h"
#include "mx/axis.h"
#include "mx/fft.h"
#include "mx/shape.h"

namespace mess::mx {
namespace {

/// A complex matrix on its side, so that each of its columns is a row in memory.
class Lines {
 public:
  Lines(Index count, Index length, Type type)
      : real_(count, length, type), imaginary_(count, length, type) {}
  Lines(const Value& real, const Value& imaginary) {
    const Layout layout = combined(layout_of(real), layout_of(imaginary));
    const auto turned = [&](const Value& part) {
      const Matrix* x = std::get_if<Matrix>(&part);
      const bool fits = x != nullptr && x->rows() == layout.rows && x->cols() == layout.cols;
      return transpose(fits ? x->as(layout.type) : broadcast(part, layout));
    };
    real_ = turned(real);
    imaginary_ = turned(imaginary);
  }

  Index count() const { return real_.rows(); }
  Index length() const { return real_.cols(); }
  Type type() const { return real_.type(); }
  Matrices parts() const { return {transpose(real_), transpose(imaginary_)}; }

  /// Cut or padded to `size` values.
  void load(Index line, Buffer<Complex>& to, Index size) const {
    const Index kept = std::min(size, length());
    with_type(type(), [&]<class T>() {
      for (Index k = 0; k < kept; ++k) {
        to[k] = Complex(real_.row<T>(line)[k], imaginary_.row<T>(line)[k]);
      }
    });
    std::fill(to.data() + kept, to.data() + size, Complex());
  }

  void store(Index line, const Buffer<Complex>& from, double scale) {
    with_type(type(), [&]<class T>() {
      for (Index k = 0; k < length(); ++k) {
        real_.writable_row<T>(line)[k] = static_cast<T>(scale * from[k].real());
        imaginary_.writable_row<T>(line)[k] = static_cast<T>(scale * from[k].imag());
      }
    });
  }

 private:
  Matrix real_;
  Matrix imaginary_;
};

/// Calls body(line, a buffer of T, a complex one), both of that length, for each line on all cores.
template <class T, class Body>
void for_each_line(Index lines, Index length, const Body& body) {
  parallel_blocks(lines, lines_per_task(length), [&](Index first, Index count) {
    Buffer<T> samples(length);
    Buffer<Complex> spectrum(length);
    for (Index line = first; line < first + count; ++line) {
      body(line, samples, spectrum);
    }
  });
}

Matrices complex_transform(const Lines& in, const FourierOptions& options, bool inverse) {
  const Index length = options.length.value_or(in.length());
  const ComplexFft transform(length);
  Lines out(in.count(), length, in.type());
  for_each_line<Complex>(in.count(), length, [&](Index line, auto& from, auto& to) {
    in.load(line, from, length);
    inverse ? transform.inverse(from, to) : transform.forward(from, to);
    out.store(line, to, inverse ? 1 / static_cast<double>(length) : 1);
  });
  return out.parts();
}

}  // namespace

Matrices fft(const Value& real, const Value& imaginary, const FourierOptions& options) {
  return complex_transform({real, imaginary}, options, false);
}

Matrices inverse_fft(const Value& real, const Value& imaginary, const FourierOptions& options) {
  return complex_transform({real, imaginary}, options, true);
}

Matrices real_fft(const Matrix& x, const FourierOptions& options) {
  const RealFft transform(options.length.value_or(x.rows()));
  const Matrix in = transpose(x);
  const Index kept = std::min(x.rows(), transform.length());
  Lines out(x.cols(), transform.bins(), x.type());
  for_each_line<double>(x.cols(), transform.length(), [&](Index line, auto& samples, auto& bins) {
    with_type(x.type(), [&]<class T>() { std::copy_n(in.row<T>(line), kept, samples.data()); });
    std::fill(samples.data() + kept, samples.data() + transform.length(), 0);
    transform.forward(samples, bins);
    out.store(line, bins, 1);
  });
  return out.parts();
}

Matrix inverse_real_fft(const Value& real, const Value& imaginary, const FourierOptions& options) {
  const Lines in(real, imaginary);
  const RealFft transform(options.length.value_or(2 * (in.length() - 1)));
  const double scale = 1 / static_cast<double>(transform.length());
  Matrix out(in.count(), transform.length(), in.type());
  for_each_line<double>(in.count(), transform.length(), [&](Index line, auto& samples, auto& bins) {
    in.load(line, bins, transform.bins());
    transform.inverse(bins, samples);
    with_type(in.type(), [&]<class T>() {
      std::transform(samples.data(), samples.data() + out.cols(), out.writable_row<T>(line),
                     [=](double sample) { return static_cast<T>(scale * sample); });
    });
  });
  return transpose(out);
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
    return map_lines<T, T>(x, Axis::down, count,
                           [&](const T* lines, Index columns, T* out) {
                             for (Index c = 0; c < columns; ++c) {
                               convolve(std::span(lines + c * x.rows(), x.rows()), weights, first,
                                        std::span(out + c * count, count));
                             }
                           })
        .with_rate(x.rate());
  });
}

}  // namespace mess::mx
