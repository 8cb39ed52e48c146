#include "binding/package.h"
#include "mx/algebra/factorisations.h"
#include "mx/algebra/product.h"
#include "mx/arrays/format.h"
#include "mx/arrays/order.h"
#include "mx/arrays/reduce.h"
#include "mx/arrays/shape.h"
#include "mx/files.h"
#include "mx/fourier/columns.h"
#include "mx/operands.h"
#include "mx/sampling/random.h"

namespace mess::tcl {
namespace {

using mx::MakeOptions;

template <class Struct>
Options<Struct> make_options(const Options<Struct>& own = {}) {
  return with<Struct>({{"-type", &MakeOptions::type, "the element type"},
                       {"-rate", &MakeOptions::rate, "rows per second, or 0 for none"}},
                      own);
}

template <class Struct>
Options<Struct> axis_options(const Options<Struct>& own = {}) {
  return with<Struct>(
      {{"-axis", &mx::AxisOptions::axis, "down each column, across each row, or over everything"}},
      own);
}

void add_making(Table& table) {
  const auto made = make_options<MakeOptions>();
  table.add(
      "new rows", "A matrix from a list of rows.",
      [](const Numbers& rows, const MakeOptions& o) {
        return rows.matrix.as(o.type).with_rate(o.rate);
      },
      made);
  table.add(
      "zeros rows cols", "A matrix of zeros.",
      [](Index rows, Index cols, const MakeOptions& o) { return mx::full(rows, cols, 0, o); },
      made);
  table.add(
      "ones rows cols", "A matrix of ones.",
      [](Index rows, Index cols, const MakeOptions& o) { return mx::full(rows, cols, 1, o); },
      made);
  table.add("full rows cols value", "A matrix of one value.", mx::full, made);
  table.add("identity size", "An identity matrix.", mx::identity, made);
  table.add("range start stop", "A column that counts from start up to, but without, stop.",
            mx::range,
            make_options<mx::RangeOptions>(
                {{"-step", &mx::RangeOptions::step, "the difference between neighbours"}}));
  table.add("linspace first last count", "A column of evenly spaced values, with both ends.",
            mx::linspace, made);
  table.add("random rows cols", "A matrix of seeded random numbers.", mx::random,
            make_options<mx::RandomOptions>(
                {{"-distribution", &mx::RandomOptions::distribution, "on [0, 1), or standard"},
                 {"-seed", &mx::RandomOptions::seed, "the same seed gives the same numbers"}}));
  table.map("rate x hertz", "The same elements with another rate; 0 removes it.",
            [](const Matrix& x, double hertz) { return x.with_rate(hertz); });
  table.traits().front_end = FrontEndRule::forgets;
  table.map("cast x type", "The elements as float or double.",
            [](const Matrix& x, Type type) { return x.as(type); });
}

/// Through `puts`, so that the text goes wherever the script's own output does.
void print(Call& call, const Matrices& matrices, const mx::FormatOptions& options) {
  for (const Matrix& x : matrices) {
    const std::array words{new_text("::puts"), new_text(mx::format(x, options))};
    const Ref command(Tcl_NewListObj(words.size(), words.data()));
    check(Tcl_EvalObjEx(call.interp(), command.get(), 0));
  }
}

void add_input_and_output(Table& table) {
  table.batch("-each", "get x", "The elements, as a list of rows.",
              [](const Matrix& x) { return Numbers{x}; });
  table.batch("-each", "size x", "The numbers of rows and columns.",
              [](const Matrix& x) { return std::pair(x.rows(), x.cols()); });
  table.add("at x row col", "One element, as a number.", mx::element);
  const Options<mx::FormatOptions> layout{
      {"-digits", &mx::FormatOptions::digits, "significant digits"},
      {"-edge", &mx::FormatOptions::edge, "rows and columns to show at each end"}};
  table.add("print x", "Prints a matrix, or each of a list, leaving out the middle if it is large.",
            print, layout);
  table.batch("-each", "format x", "The text that \"mx print\" prints.", mx::format, layout);
}

void add_shaping(Table& table) {
  const Options<mx::SliceOptions> part{
      {"-rows", &mx::SliceOptions::rows, "indices and first:last:step ranges, or a matrix of them"},
      {"-cols", &mx::SliceOptions::cols, "the same for columns"}};
  table.map("slice x", "Some rows and columns.", mx::slice, part);
  table.map("replace x part", "A copy with a matrix or number in the place of a slice.",
            mx::replace, part);
  table.map("select x mask", "The rows, columns or elements where a mask is not zero.", mx::select);
  table.map("find mask", "The positions of the elements that are not zero.", mx::find);
  table.traits().passes = 4;
  table.map("join x ...", "Matrices one below another, or side by side.",
            [](const Several<Matrix>& parts, const mx::AxisOptions& o) {
              return mx::join(parts, o.axis);
            },
            {{"-axis", &mx::AxisOptions::axis, "below, beside, or all elements in one column"}});
  table.map("transpose x", "Rows as columns.", mx::transpose);
  table.map("reshape x rows cols", "The elements in another shape; one side may be -1.",
            mx::reshape);
  table.map("tile x down across", "Copies of a matrix in a grid.", mx::tile);
  table.map("diag x", "The diagonal matrix of a vector, or the diagonal of a matrix.",
            mx::diagonal);
}

void add_arithmetic(Table& table) {
  table.map("expr formula", "A formula over the caller's variables, element by element.",
            mx::evaluate);
  table.map("add a b", "a + b, element by element.", mx::arithmetic<'+'>);
  table.map("sub a b", "a - b, element by element.", mx::arithmetic<'-'>);
  table.map("mul a b", "a * b, element by element.", mx::arithmetic<'*'>);
  table.map("div a b", "a / b, element by element.", mx::arithmetic<'/'>);
}

void add_statistics(Table& table) {
  const auto axis = axis_options<mx::AxisOptions>();
  table.map("sum x", "The sum of each column.", mx::sum, axis);
  table.map("cumsum x", "The running sum of each column.", mx::cumulative_sum, axis);
  table.map("mean x", "The mean of each column.", mx::mean, axis);
  const char* const ddof = "n squares are divided by n less this";
  const auto spread =
      axis_options<mx::VarianceOptions>({{"-ddof", &mx::VarianceOptions::ddof, ddof}});
  table.map("var x", "The variance of each column.", mx::variance, spread);
  table.map("std x", "The standard deviation of each column.", mx::deviation, spread);
  const Option<mx::CovarianceOptions> other{"-with", &mx::CovarianceOptions::with,
                                            "other columns to pair those of x with"};
  table.map("cov x", "The covariance matrix of the columns.", mx::covariance,
            {other, {"-ddof", &mx::CovarianceOptions::ddof, ddof}});
  table.map("corr x", "The correlation coefficients of the columns.", mx::correlation, {other});
  table.map("min x", "The least element of each column.", mx::minimum, axis);
  table.map("max x", "The greatest element of each column.", mx::maximum, axis);
  table.map("argmin x", "The position of each column's least element.", mx::argmin, axis);
  table.map("argmax x", "The position of each column's greatest element.", mx::argmax, axis);
  const auto order = axis_options<mx::SortOptions>(
      {{"-decreasing", &mx::SortOptions::decreasing, "whether the greatest comes first"}});
  table.map("sort x", "Each column in order.", mx::sort, order);
  table.traits().passes = 8;
  table.map("argsort x", "The positions that would sort each column.", mx::argsort, order);
  table.traits().passes = 8;
  table.map("median x", "The median of each column.", mx::median, axis);
  table.map("quantile x fractions", "Quantiles of each column, a row for each fraction.",
            mx::quantiles, axis);
  table.map("histogram x", "A row for each bin: its two edges and its count.", mx::histogram,
            {{"-bins", &mx::HistogramOptions::bins, "the number of equal bins"},
             {"-low", &mx::HistogramOptions::low, "the first edge, if not the least element"},
             {"-high", &mx::HistogramOptions::high, "the last edge, if not the greatest element"}});
}

struct ProductOptions {
  bool transpose = false;
};

void add_linear_algebra(Table& table) {
  table.map("prod a b", "The matrix product.",
            [](const Matrix& a, const Matrix& b, const ProductOptions& o) {
              return o.transpose ? mx::transposed_product(a, b) : mx::product(a, b);
            },
            {{"-transpose", &ProductOptions::transpose, "whether to take the transpose of a"}});
  table.map("solve a b", "The x for which a x = b.", mx::solve);
  table.map("lstsq a b", "The shortest x that brings a x closest to b.", mx::least_squares);
  table.map("inverse a", "The inverse.", mx::inverse);
  table.map("pinv a", "The pseudo-inverse.", mx::pseudo_inverse);
  table.batch("-each", "det a", "The determinant.", mx::determinant);
  table.batch("-each", "logdet a", "The determinant's sign, and the log of its magnitude.",
              mx::log_determinant);
  table.batch("-each", "rank a", "The number of independent columns.", mx::rank);
  table.map("cholesky a", "The lower triangular L with a = L L'.", mx::cholesky);
  table.map("qr a", "The list of Q and R.", mx::qr);
  table.map("eig a", "The list of a symmetric matrix's eigenvalues and eigenvectors.", mx::eig);
  table.map("svd a", "The list of U, s and V, with a = U diag(s) V'.", mx::svd);
}

void add_transforms(Table& table) {
  const Options<mx::FourierOptions> length{
      {"-length", &mx::FourierOptions::length, "of the transform; the input is cut or padded"}};
  table.map("fft real imaginary", "The transform of complex columns, as a list of its two parts.",
            mx::fft, length);
  table.traits().passes = 16;
  table.map("ifft real imaginary", "The inverse of \"mx fft\".", mx::inverse_fft, length);
  table.traits().passes = 16;
  table.map("rfft x", "Half the transform of real columns, as a list of its two parts.",
            mx::real_fft, length);
  table.traits().passes = 16;
  table.map("irfft real imaginary", "The inverse of \"mx rfft\".", mx::inverse_real_fft, length);
  table.traits().passes = 16;
  table.map("conv x taps", "Each column convolved with the taps.", mx::convolution,
            {{"-mode", &mx::ConvolutionOptions::mode, "which outputs to keep"}});
}

void add_mx_commands(Table& table) {
  table.saves<Matrix>();
  add_making(table);
  add_input_and_output(table);
  add_mx_file_commands(table);
  add_shaping(table);
  add_arithmetic(table);
  add_statistics(table);
  add_linear_algebra(table);
  add_transforms(table);
}

const Package mx_package("Mx", "matrices and formulas", add_mx_commands);

}  // namespace
}  // namespace mess::tcl
