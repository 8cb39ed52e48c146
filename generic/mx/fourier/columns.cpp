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
    const auto whole = [&](const Value& part) {
      const Matrix* x = std::get_if<Matrix>(&part);
      const bool fits = x != nullptr && x->rows() == layout.rows && x->cols() == layout.cols;
      return fits ? x->as(layout.type) : broadcast(part, layout);
    };
    real = whole(real_part);
    imaginary = whole(imaginary_part);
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

/// Some columns, each in a buffer of its own.
template <class T>
class Strip {
 public:
  /// So many fill a cache line.
  static constexpr Index widest = 8;

  Strip(Index count, Index length) {
    for (Index c = 0; c < count; ++c) {
      lines_.emplace_back(length);
    }
  }

  Buffer<T>& operator[](Index c) { return lines_[c]; }

  /// Calls visit(an element, its place in a matrix) for the first columns, a row at a time.
  template <class Visit>
  void for_each(Index rows, Index count, Index first, Index stride, Visit visit) {
    std::array<T*, widest> starts{};
    std::ranges::transform(lines_, starts.begin(), [](Buffer<T>& line) { return line.data(); });
    for (Index r = 0; count == widest && r < rows; ++r) {
      for (Index c = 0; c < widest; ++c) {
        visit(starts[c][r], first + r * stride + c);
      }
    }
    for (Index c = 0; count < widest && c < count; ++c) {
      for (Index r = 0; r < rows; ++r) {
        visit(starts[c][r], first + r * stride + c);
      }
    }
  }

 private:
  std::vector<Buffer<T>> lines_;
};

/// Takes each column of a matrix like x, cut or padded to `from_length`, through the transform, on
/// all cores.
template <class To, class Read, class Transform, class Write>
void transform_columns(const Matrix& x, Index from_length, Index to_length, Read read,
                       const Transform& transform, Write write) {
  using From = decltype(read(0));
  const Index kept = std::min(x.rows(), from_length);
  const Index width = std::min(x.cols(), from_length > 65536 ? 1 : Strip<To>::widest);
  const Index task = round_up(lines_per_task(from_length), std::max<Index>(width, 1));
  parallel_blocks(x.cols(), task, [&](Index left, Index size) {
    Strip<From> from(width, from_length);
    Strip<To> to(width, to_length);
    for (Index first = left; first < left + size; first += width) {
      const Index count = std::min(width, left + size - first);
      from.for_each(kept, count, first, x.cols(), [=](From& value, Index i) { value = read(i); });
      for (Index c = 0; c < count; ++c) {
        std::fill(from[c].data() + kept, from[c].data() + from_length, From());
        transform(from[c], to[c]);
      }
      to.for_each(to_length, count, first, x.cols(), [=](To value, Index i) { write(i, value); });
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
