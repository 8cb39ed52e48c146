#include "form/analysis/analyser.h"

#include <bit>
#include <cmath>

#include "base/memo.h"
#include "memory/buffer.h"
#include "threads/parallel.h"

namespace mess::form {
namespace {

std::vector<float> window_of(Taper taper, const dsp::Framing& framing) {
  if (taper == Taper::hamming) {
    return framing.window();
  }
  return memoised(
      [](Taper shape, Index length) {
        std::vector<float> weights(length, 1);
        for (Index n = 0; shape != Taper::rectangular && n < length; ++n) {
          // A Hamming window is a Hann window on a pedestal.
          const double hann = std::max(0.0, (dsp::hamming(n, length) - 0.08) / 0.92);
          weights[n] = static_cast<float>(shape == Taper::povey ? std::pow(hann, 0.85) : hann);
        }
        return weights;
      },
      taper, framing.length());
}

kernels::FftTables fft_for(Index samples) {
  return memoised([](Index size) { return kernels::FftTables(size); },
                  static_cast<Index>(std::bit_ceil<std::size_t>(std::max<Index>(samples, 16))));
}

}  // namespace

Analyser::Analyser(const Matrix& audio, const AnalysisOptions& options, const Conventions& style,
                   Index padding)
    : samples_(dsp::checked_audio(audio, largest_squarable / style.scale)),
      framing_(framing_of(options, samples_.rate())),
      plan_{framing_.shift(), window_of(options.taper.value_or(style.taper), framing_),
            fft_for(framing_.length() + padding)} {
  const double preemphasis = options.preemphasis.value_or(style.preemphasis);
  const double floor = options.floor.value_or(style.floor);
  require_within(preemphasis, 0, 1, "-preemphasis");
  require_within(floor, 1e-37, 1e37, "-floor");
  plan_.scale = static_cast<float>(style.scale);
  plan_.preemphasis = static_cast<float>(preemphasis);
  plan_.isolated = style.isolated;
  plan_.demean = options.demean.value_or(style.demean);
  plan_.floor = static_cast<float>(floor);
}

void Analyser::use_bins() {
  for (Index bin = 0; bin <= plan_.fft.size / 2; ++bin) {
    plan_.bands.push_back({bin, {1}});
  }
}

Bands Analyser::use_bands(const BandOptions& options, const Conventions& style) {
  const Bands bands(options, style, sample_rate());
  plan_.bands = memoised([](const Bands& all, Index size) { return all.weights(size); }, bands,
                         plan_.fft.size);
  plan_.power = options.power.value_or(style.power);
  return bands;
}

Matrix Analyser::new_result(Index result_columns) const {
  return {framing_.count(samples_.rows()), result_columns, Type::f32, framing_.frame_rate()};
}

Matrix Analyser::spectra() const {
  Matrix result = new_result(columns());
  parallel_blocks(result.rows(), 1024, [&](Index first, Index count) {
    kernels::band_energies(plan_, samples_.row<float>(), first, count,
                           result.writable_row<float>(first));
  });
  if (plan_.log) {
    result.set_known_bound(100);  // the logarithm of a float
  }
  return result;
}

Matrix Analyser::through(Index result_columns, const Step& step) const {
  Matrix result = new_result(result_columns);
  parallel_blocks(result.rows(), frames_per_step, [&](Index first, Index count) {
    Buffer<float> block(count, columns());
    kernels::band_energies(plan_, samples_.row<float>(), first, count, block.data());
    step(block.data(), count, result.writable_row<float>(first));
  });
  return result;
}

}  // namespace mess::form
