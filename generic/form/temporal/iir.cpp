#include "form/temporal/iir.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "form/temporal/coefficients.h"
#include "kernels/arrays/bounds.h"
#include "kernels/signal/recursive_filters.h"
#include "mx/arrays/shape.h"

namespace mess::form {
namespace {

/// The sum, or 0 if it is no more than the rounding of its terms.
double sum_or_zero(std::span<const double> terms) {
  double sum = 0;
  double magnitude = 0;
  for (const double term : terms) {
    sum += term;
    magnitude += std::abs(term);
  }
  return std::abs(sum) > std::numeric_limits<double>::epsilon() * magnitude ? sum : 0;
}

double gain_at_zero_hertz(std::span<const double> b, std::span<const double> a) {
  const double above = sum_or_zero(b);
  const double below = sum_or_zero(a);
  require(above == 0 || below != 0, Fault::value,
          "a filter with a pole at 0 Hz has no steady state: use -start zero");
  return above == 0 ? 0 : above / below;
}

/// A steady start is a start from rest on the input less its first row, whose lasting effect is
/// then added to the output.
kernels::Recursions side_by_side(const Matrix& x, const Coefficients& b, const Coefficients& a,
                                 Start start) {
  kernels::Recursions filters(std::max(b.length(), a.length()), x.cols());
  for (Index c = 0; c < x.cols(); ++c) {
    const double scale = a.of_band(c)[0];
    require(scale != 0, Fault::value, "the first feedback coefficient must not be 0");
    const auto spread = [&](const Coefficients& from, Buffer<double>& to) {
      for (Index k = 0; k < from.length(); ++k) {
        to[k * filters.width + c] = from.of_band(c)[k] / scale;
      }
    };
    spread(b, filters.b);
    spread(a, filters.a);
    if (start == Start::steady) {
      filters.input_offset[c] = x.at(0, c);
      filters.output_offset[c] = x.at(0, c) * gain_at_zero_hertz(b.of_band(c), a.of_band(c));
    }
  }
  return filters;
}

}  // namespace

Matrix iir(const Matrix& x, const Matrix& b, const Matrix& a, const IirOptions& options) {
  IirState state;
  return resume_iir(state, x, b, a, options);
}

Matrix resume_iir(IirState& state, const Matrix& x, const Matrix& b, const Matrix& a,
                  const IirOptions& options) {
  const Coefficients forward(b, "the forward coefficients");
  const Coefficients feedback(a, "the feedback coefficients");
  forward.require_fit(x);
  feedback.require_fit(x);
  require(std::max(forward.length(), feedback.length()) <= 10'000, Fault::limit,
          "a recursive filter may have 10000 coefficients: use \"form filter\" for long taps");
  require_finite(x, "the input");
  if (x.size() == 0) {
    return x;
  }
  if (state.delays.empty()) {
    state.first_row = mx::rows(x, 0, 1);
  }
  const kernels::Recursions filters =
      side_by_side(state.first_row, forward, feedback, options.start);
  state.delays.resize(filters.length * filters.width);
  Matrix result(x.rows(), x.cols(), x.type(), x.rate());
  with_type(x.type(), [&]<class T>() {
    kernels::recurse(x.row<T>(), x.rows(), x.cols(), filters, state.delays.data(),
                     result.writable_row<T>());
    // Without vectors, Highway rounds an overflow down to the largest float.
    const T largest = std::nextafter(std::numeric_limits<T>::max(), T{0});
    const Index bad = kernels::first_beyond(result.row<T>(), x.size(), largest);
    require(bad == x.size(), Fault::value, "the filter is unstable: its output overflows at row ",
            bad / x.cols());
  });
  return result;
}

Matrix rasta(const Matrix& x, const RastaOptions& options) {
  IirState state;
  return resume_rasta(state, x, options);
}

Matrix resume_rasta(IirState& state, const Matrix& x, const RastaOptions& options) {
  require_within(options.pole, 0, 1, "-pole");
  return resume_iir(state, x, Matrix::column(std::array{0.2, 0.1, 0.0, -0.1, -0.2}),
                    Matrix::column(std::array{1.0, -options.pole}), {});
}

}  // namespace mess::form
