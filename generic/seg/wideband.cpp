#include "seg/wideband.h"

#include <cmath>
#include <numeric>

#include "dsp/resample.h"
#include "form/analysis/fbank.h"
#include "mx/arrays/order.h"

namespace mess::seg {
namespace {

// Frames of 32 ms at 16 kHz have 256 bins of 31.25 Hz above the first.
constexpr double sample_rate = 16000;
constexpr double window = 0.032;
constexpr Index top_bin = 256;
constexpr double most_frames = 2000;

struct Bins {
  Index first;
  Index end;
};
constexpr Bins low_bins{10, 108};    // 300 to 3400 Hz
constexpr Bins high_bins{160, 208};  // 5000 to 6500 Hz

/// A column of each frame's level in these bins, in dB.
Matrix levels(const Matrix& spectra, Bins bins) {
  return tabulate(spectra.rows(), 1, [&](Index t, Index /*c*/) {
    const auto* power = spectra.row<float>(t);
    return 10 * std::log10(std::accumulate(power + bins.first, power + bins.end, 1e-30));
  });
}

/// The correlation of the high bins' fine structure with that of their images about 4 kHz, over the
/// frames of at least that level.
double mirroring(const Matrix& spectra, const std::vector<double>& high, double least) {
  double product = 0;
  double above = 0;
  double below = 0;
  for (Index t = 0; t < spectra.rows(); ++t) {
    const auto* power = spectra.row<float>(t);
    const auto slope = [&](Index from, Index to) {
      return std::log((power[to] + 1e-30) / (power[from] + 1e-30));
    };
    for (Index bin = high_bins.first; high[t] >= least && bin + 1 < high_bins.end; ++bin) {
      const double own = slope(bin, bin + 1);
      const double image = slope(top_bin - bin, top_bin - bin - 1);
      product += own * image;
      above += own * own;
      below += image * image;
    }
  }
  return product / std::sqrt(above * below + 1e-30);
}

bool is_wideband(const Matrix& samples) {
  const double seconds = static_cast<double>(samples.rows()) / samples.rate();
  if (samples.rate() < 14000 || seconds < 2 * window) {
    return false;
  }
  form::SpectrumOptions analysis;
  analysis.window = window;
  analysis.shift = std::max(window, seconds / most_frames);
  analysis.taper = form::Taper::hann;
  analysis.demean = true;
  analysis.preemphasis = 0;
  analysis.log = false;
  const Matrix spectra = form::spectrum(dsp::resample(samples, sample_rate), analysis);
  const Matrix high = levels(spectra, high_bins);
  const std::vector<double> ranks = mx::quantiles(high, {0.15, 0.7, 0.97}, {}).values();
  const double loud_low = mx::quantiles(levels(spectra, low_bins), {0.97}, {}).values()[0];
  return ranks[2] > loud_low - 42 && ranks[2] > ranks[0] + 9 &&
         mirroring(spectra, high.values(), ranks[1]) < 0.2;
}

}  // namespace

Matrix wideband(const Matrix& audio) {
  const bool is_wide = is_wideband(dsp::checked_audio(audio));
  return tabulate(1, 1, [&](Index /*r*/, Index /*c*/) { return is_wide ? 1.0 : 0.0; });
}

}  // namespace mess::seg
