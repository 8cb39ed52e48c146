#include "mx/arrays/reduce.h"

#include <Eigen/Core>
#include <cmath>
#include <valarray>

#include "kernels/arrays/fold.h"
#include "kernels/arrays/product.h"
#include "memory/buffer.h"
#include "mx/arrays/broadcast.h"
#include "threads/parallel.h"

namespace mess::mx {
namespace {

using kernels::Fold;

/// The longest piece of a line that one task takes.
constexpr Index piece_length = 32768;

/// Narrow rows are folded several abreast, so that they fill vectors.
Matrix folded_down(const Matrix& x, Fold fold, const Matrix* centre) {
  const Index cols = x.cols();
  const Index abreast = cols > 0 && cols < 64 && x.rows() >= 256 ? 8 * divide_up(8, cols) : 1;
  const Index task = round_up(std::max<Index>(256, 2 * lines_per_task(cols)), abreast);
  Matrix totals = Matrix::filled(std::max<Index>(divide_up(x.rows(), task), 1) * abreast, cols, 0);
  const Matrix centres =
      centre != nullptr ? broadcast(*centre, {abreast, cols, Type::f64}) : totals;
  with_type(x.type(), [&]<class T>() {
    parallel_blocks(x.rows(), task, [&](Index first, Index count) {
      const auto fold_from = [&](Index top, Index rows, Index width) {
        kernels::fold_down(
            kernels::Folding<T>{fold, x.row<T>(top), rows, width, centres.row<double>(),
                                totals.writable_row<double>(first / task * abreast)});
      };
      fold_from(first, count / abreast, abreast * cols);
      fold_from(first + count - count % abreast, 1, count % abreast * cols);
    });
  });
  return totals.rows() == 1 ? totals : folded_down(totals, Fold::sum, nullptr);
}

/// A row for each row of x, with the total of each of its pieces.
Matrix folded_pieces(const Matrix& x, Fold fold, const Matrix* centres) {
  const Index pieces = std::max<Index>(divide_up(x.cols(), piece_length), 1);
  const Index strip = pieces > 1 ? 1 : lines_per_task(x.cols());
  Matrix totals(x.rows(), pieces, Type::f64, x.rate());
  with_type(x.type(), [&]<class T>() {
    const auto run = [&](Index task) {
      const Index r = task / pieces * strip;
      const Index piece = task % pieces;
      kernels::fold_across(kernels::Folding<T>{
          fold, x.row<T>(r) + piece * piece_length, std::min(strip, x.rows() - r),
          std::min(piece_length, x.cols() - piece * piece_length),
          centres != nullptr ? centres->row<double>() + r : nullptr,
          totals.writable_row<double>(r) + piece});
    };
    parallel_for(divide_up(x.rows(), strip) * pieces, run);
  });
  return totals;
}

bool is_one_line(const Matrix& x, Axis axis) {
  return axis != Axis::across && line_count(x, axis) == 1;
}

/// Each line's total, in double. `centres` has the shape of that result.
Matrix folded(const Matrix& x, Axis axis, Fold fold, const Matrix* centres = nullptr) {
  if (is_one_line(x, axis)) {
    return folded(x.reshaped(1, x.size()), Axis::across, fold, centres);
  }
  if (axis == Axis::down) {
    return folded_down(x, fold, centres);
  }
  const Matrix totals = folded_pieces(x, fold, centres);
  return totals.cols() == 1 ? totals : folded(totals, axis, Fold::sum);
}

void require_elements(const Matrix& x, Axis axis, const char* what) {
  require(line_length(x, axis) > 0, Fault::empty, "there is no ", what, " of no elements");
}

double degrees_of_freedom(const Matrix& x, Axis axis, Index ddof) {
  require_elements(x, axis, "variance");
  const Index length = line_length(x, axis);
  require_within(static_cast<double>(ddof), 0, static_cast<double>(length - 1), "-ddof");
  return static_cast<double>(length - ddof);
}

/// Changes totals that nothing else holds yet.
template <class Function>
Matrix each_of(Matrix totals, const Function& function) {
  double* const first = totals.writable_row<double>();
  std::transform(first, first + totals.size(), first, function);
  return totals;
}

Matrix means(const Matrix& x, Axis axis) {
  require_elements(x, axis, "mean");
  const auto length = static_cast<double>(line_length(x, axis));
  return each_of(folded(x, axis, Fold::sum), [=](double sum) { return sum / length; });
}

Matrix variances(const Matrix& x, const VarianceOptions& options) {
  const double freedom = degrees_of_freedom(x, options.axis, options.ddof);
  const Matrix centres = means(x, options.axis);
  return each_of(folded(x, options.axis, Fold::squares, &centres),
                 [=](double sum) { return sum / freedom; });
}

Matrix deviations(const Matrix& x, const VarianceOptions& options) {
  return each_of(variances(x, options), [](double v) { return std::sqrt(v); });
}

/// For each line its first least or greatest element, or its first NaN; or else the position of
/// that.
template <bool Greatest, bool Position>
Matrix extremes(const Matrix& x, Axis axis) {
  require_elements(x, axis, Greatest ? "maximum" : "minimum");
  const Index length = line_length(x, axis);
  return with_type(x.type(), [&]<class T>() {
    using Out = std::conditional_t<Position, double, T>;
    return map_lines<T, Out>(x, axis, 1, [&](const T* line, Out* out) {
      const Eigen::Map<const Eigen::ArrayX<T>> all(line, length);
      const T best = Greatest ? all.template maxCoeff<Eigen::PropagateNaN>()
                              : all.template minCoeff<Eigen::PropagateNaN>();
      const auto is_best = [=](T value) { return value == best || std::isnan(value); };
      *out = Position ? static_cast<Out>(std::find_if(line, line + length, is_best) - line) : best;
    });
  });
}

Buffer<double> centred(const Matrix& x, const Matrix& centre, Index first, Index count) {
  Buffer<double> rows(count, x.cols());
  with_type(x.type(), [&]<class T>() {
    for (Index r = 0; r < count; ++r) {
      for (Index c = 0; c < x.cols(); ++c) {
        rows[r * x.cols() + c] = x.row<T>(first + r)[c] - centre.row<double>()[c];
      }
    }
  });
  return rows;
}

/// In double.
Matrix cross_covariance(const Matrix& x, const CovarianceOptions& options) {
  const Matrix y = options.with.value_or(x);
  common_rate(x.rate(), y.rate());
  require(x.rows() == y.rows(), Fault::shape, "cannot pair ", x.rows(), " rows with ", y.rows());
  require_memory(64 * static_cast<double>(x.cols()) * static_cast<double>(y.cols()));
  const double freedom = degrees_of_freedom(x, Axis::down, options.ddof);
  const Matrix x_means = means(x, Axis::down);
  const Matrix y_means = options.with ? means(y, Axis::down) : x_means;
  const auto sums = parallel_sum(x.rows(), 1024, [&](Index first, Index count) {
    const Buffer<double> a = centred(x, x_means, first, count);
    const Buffer<double> b = centred(y, y_means, first, options.with ? count : 0);
    std::valarray<double> products(x.cols() * y.cols());
    kernels::multiply(kernels::Product<double>{x.cols(), count, y.cols(), a.data(), 1, x.cols(),
                                               (options.with ? b : a).data(), std::begin(products),
                                               y.cols(), options.with ? y.cols() : 0});
    return products;
  });
  return tabulate(x.cols(), y.cols(), [&](Index r, Index c) {
    return sums[options.with || c <= r ? r * y.cols() + c : c * y.cols() + r] / freedom;
  });
}

}  // namespace

Matrix sum(const Matrix& x, const AxisOptions& options) {
  return folded(x, options.axis, Fold::sum).as(x.type());
}

Matrix cumulative_sum(const Matrix& x, const AxisOptions& options) {
  const Index length = line_length(x, options.axis);
  return with_type(x.type(), [&]<class T>() {
    const auto add_up = [&](const T* line, T* out) {
      double total = 0;
      for (Index i = 0; i < length; ++i) {
        out[i] = static_cast<T>(total += line[i]);
      }
    };
    return map_lines<T, T>(x, options.axis, length, add_up)
        .with_rate(options.axis == Axis::all ? 0 : x.rate());
  });
}

Matrix mean(const Matrix& x, const AxisOptions& options) {
  return means(x, options.axis).as(x.type());
}

Matrix variance(const Matrix& x, const VarianceOptions& options) {
  return variances(x, options).as(x.type());
}

Matrix deviation(const Matrix& x, const VarianceOptions& options) {
  return deviations(x, options).as(x.type());
}

Matrix minimum(const Matrix& x, const AxisOptions& options) {
  return extremes<false, false>(x, options.axis);
}

Matrix maximum(const Matrix& x, const AxisOptions& options) {
  return extremes<true, false>(x, options.axis);
}

Matrix argmin(const Matrix& x, const AxisOptions& options) {
  return extremes<false, true>(x, options.axis);
}

Matrix argmax(const Matrix& x, const AxisOptions& options) {
  return extremes<true, true>(x, options.axis);
}

Matrix covariance(const Matrix& x, const CovarianceOptions& options) {
  return cross_covariance(x, options).as(promoted(x.type(), options.with.value_or(x).type()));
}

Matrix correlation(const Matrix& x, const CovarianceOptions& options) {
  const Matrix y = options.with.value_or(x);
  const Matrix cross = cross_covariance(x, options);
  const VarianceOptions down{{Axis::down}, options.ddof};
  const Matrix x_scale =
      options.with
          ? deviations(x, down)
          : tabulate(1, x.cols(), [&](Index /*r*/, Index c) { return std::sqrt(cross.at(c, c)); });
  const Matrix y_scale = options.with ? deviations(y, down) : x_scale;
  const auto element = [&](Index r, Index c) {
    return std::clamp(cross.at(r, c) / (x_scale.at(0, r) * y_scale.at(0, c)), -1.0, 1.0);
  };
  return tabulate(x.cols(), y.cols(), element).as(promoted(x.type(), y.type()));
}

}  // namespace mess::mx
