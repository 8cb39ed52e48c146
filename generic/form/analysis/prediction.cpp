#include "form/analysis/prediction.h"

#include <algorithm>
#include <cmath>

#include "base/memo.h"
#include "kernels/arrays/product.h"
#include "memory/buffer.h"
#include "mx/arrays/shape.h"
#include "mx/formulas/evaluate.h"
#include "threads/parallel.h"

namespace mess::form {
namespace {

kernels::PredictionPlan plan_of(const LpcOptions& options, kernels::Coefficients usual) {
  require_within(static_cast<double>(options.order), 1, 100, "-order");
  const kernels::Coefficients form = options.output.value_or(usual);
  require(form == kernels::Coefficients::cepstrum || (!options.count && !options.lifter),
          Fault::args, "-count and -lifter need -output cepstrum");
  const Index columns = options.count.value_or(options.order + 1);
  require_within(static_cast<double>(columns), 1, most_coefficients, "-count");
  return {options.order, form, columns};
}

/// A style's lifter is for cepstra only.
Conventions adapted(Conventions style, const kernels::PredictionPlan& plan) {
  style.lifter = plan.form == kernels::Coefficients::cepstrum ? style.lifter : 0;
  return style;
}

/// Models `count` rows of spectra that lie `width` apart; `basis` takes one to its autocorrelation.
/// A spectrum is never negative, however it was rounded, so in double the model is always stable.
void fit(const kernels::PredictionPlan& plan, const Matrix& basis, const float* spectra,
         Index count, Index width, float* out) {
  Buffer<double> wide(count, width);
  std::copy_n(spectra, count * width, wide.data());
  Buffer<double> correlations(count, basis.cols());
  kernels::multiply(kernels::Product<double>{count, basis.rows(), basis.cols(), wide.data(), width,
                                             1, basis.row<double>(), correlations.data()});
  kernels::fit_all_pole(plan, correlations.data(), count, out);
}

/// The fewest bands that lie at most a Bark apart.
Index critical_band_count(const BandOptions& options, double rate) {
  const double barks = warped(Warp::bark, options.high.value_or(rate / 2)) -
                       warped(Warp::bark, options.low.value_or(0));
  return std::isfinite(barks) && barks > 2 ? std::llround(std::ceil(barks)) - 1 : 1;
}

/// The ear's sensitivity at about 40 dB.
double equal_loudness(double hertz) {
  const double square = hertz * hertz;
  return std::pow(square / (square + 1.6e5), 2) * (square + 1.44e6) / (square + 9.61e6);
}

/// From compressed band energies to the autocorrelation. The spectrum has a point more at each end,
/// which is a copy of its neighbour.
Matrix auditory_basis(const std::vector<double>& centres, double compression, Index order) {
  const Index bands = std::ssize(centres);
  require(order <= bands + 1, Fault::value, "-order ", order, " needs at least ", order - 1,
          " bands, but there are ", bands);
  const Matrix cosines = inverse_dft(bands + 2, order + 1);
  return tabulate(bands, order + 1, [&](Index b, Index n) {
    const double ends =
        (b == 0 ? cosines.at(0, n) : 0) + (b == bands - 1 ? cosines.at(bands + 1, n) : 0);
    return (cosines.at(b + 1, n) + ends) * std::pow(equal_loudness(centres[b]), compression);
  });
}

}  // namespace

Matrix lpc(const Matrix& audio, const LpcOptions& options) {
  const kernels::PredictionPlan plan = plan_of(options, kernels::Coefficients::predictor);
  const Conventions style = adapted(conventions_of(options.style), plan);
  const Finish finish(options, style, plan.columns);
  // The padding keeps the autocorrelation from wrapping round.
  Analyser analyser(audio, options, style, plan.order);
  analyser.use_bins();
  analyser.use_log(false);
  analyser.use_energy(finish.wants_energy());
  const Matrix basis = inverse_dft(analyser.points(), plan.order + 1);
  const Index width = analyser.columns();
  return analyser.through(plan.columns, [&](const float* spectra, Index count, float* out) {
    fit(plan, basis, spectra, count, width, out);
    finish.apply(out, count, spectra, width);
  });
}

Matrix plp(const Matrix& audio, const PlpOptions& options) {
  IirState state;
  return resume_plp(state, audio, 0, options);
}

Matrix resume_plp(IirState& state, const Matrix& audio, Index first, const PlpOptions& options) {
  const kernels::PredictionPlan plan = plan_of(options, kernels::Coefficients::cepstrum);
  Conventions style = adapted(conventions_of(options.style), plan);
  style.power = true;
  if (options.style == Style::thesis) {
    style = hermansky;
    style.bands = critical_band_count(options, audio.rate());
  }
  const double compression = options.compression.value_or(style.compression);
  require_within(compression, 0.01, 1, "-compression");
  const Finish finish(options, style, plan.columns);
  Analyser analyser(audio, options, style);
  analyser.use_energy(finish.wants_energy());
  const Matrix basis =
      memoised([](const Bands& bands, double power,
                  Index order) { return auditory_basis(bands.centres(), power, order); },
               analyser.use_bands(options, style), compression, plan.order);

  const Matrix all = analyser.spectra();
  const Matrix logs = first == 0 ? all : mx::rows(all, first, all.rows() - first);
  const Matrix filtered = options.rasta ? resume_rasta(state, logs, options) : logs;
  const Index width = logs.cols();
  // RASTA can take a logarithm beyond those of floats.
  static const auto compressed =
      std::make_shared<const mx::Formula>("exp(clip($logs * $power, -87, 87))");
  Matrix result(logs.rows(), plan.columns, Type::f32, logs.rate());
  parallel_blocks(logs.rows(), frames_per_step, [&](Index top, Index count) {
    const Matrix loudness =
        mx::evaluate({compressed, {mx::rows(filtered, top, count), compression}});
    fit(plan, basis, loudness.row<float>(), count, width, result.writable_row<float>(top));
    finish.apply(result.writable_row<float>(top), count, logs.row<float>(top), width);
  });
  return result;
}

}  // namespace mess::form
