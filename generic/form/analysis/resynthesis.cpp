#include "form/analysis/resynthesis.h"

#include <algorithm>
#include <cmath>

#include "mx/fourier/fft.h"
#include "threads/parallel.h"

namespace mess::form {
namespace {

/// Filters each frame by gains given at the bands' centres, and adds the frames up again.
class BandScaler {
 public:
  BandScaler(const dsp::Framing& framing, const std::vector<double>& centres, double rate)
      : framing_(framing),
        window_(framing.window()),
        fft_(mx::fast_length(framing.length())),
        overlap_(framing.shift()) {
    for (Index n = 0; n < framing.length(); ++n) {
      overlap_[n % framing.shift()] += window_[n] * window_[n] * static_cast<double>(fft_.length());
    }
    for (Index k = 0; k < fft_.bins(); ++k) {
      const double hertz = static_cast<double>(k) * rate / static_cast<double>(fft_.length());
      const Index next = std::upper_bound(centres.begin(), centres.end(), hertz) - centres.begin();
      const Index below = std::max<Index>(next - 1, 0);
      const Index above = std::min(next, std::ssize(centres) - 1);
      const double width = centres[above] - centres[below];
      places_.push_back({below, above, width > 0 ? (hertz - centres[below]) / width : 0});
    }
  }

  /// Only the change is transformed back and added, so that log gains of 0 change no bit. Frames
  /// that hang over the ends take the gains of the end frames.
  Matrix apply(const Matrix& samples, const Matrix& log_gains) const {
    const Index shift = framing_.shift();
    const Index length = framing_.length();
    Matrix result(samples.rows(), 1, Type::f32, samples.rate());
    parallel_blocks(samples.rows(), 64 * length, [&](Index first, Index count) {
      const float* x = samples.row<float>();
      float* y = result.writable_row<float>();
      std::copy_n(x + first, count, y + first);
      Buffer<double> frame(fft_.length());
      for (Index t = (first - length) / shift; t * shift < first + count; ++t) {
        const Index start = t * shift;
        for (Index n = 0; n < fft_.length(); ++n) {
          const bool inside = n < length && start + n >= 0 && start + n < samples.rows();
          frame[n] = inside ? window_[n] * x[start + n] : 0;
        }
        keep_change(frame, log_gains.row<double>(std::clamp<Index>(t, 0, log_gains.rows() - 1)));
        for (Index n = std::max<Index>(first - start, 0);
             n < std::min(length, first + count - start); ++n) {
          y[start + n] += static_cast<float>(frame[n] * window_[n] / overlap_[n % shift]);
        }
      }
    });
    return result;
  }

 private:
  /// Where a bin lies between two bands' centres.
  struct Between {
    Index below;
    Index above;
    double share;
  };

  void keep_change(Buffer<double>& frame, const double* log_gains) const {
    Buffer<mx::Complex> bins(fft_.bins());
    fft_.forward(frame, bins);
    for (Index k = 0; k < fft_.bins(); ++k) {
      const auto [below, above, share] = places_[k];
      bins[k] *= std::exp(log_gains[below] + share * (log_gains[above] - log_gains[below])) - 1;
    }
    fft_.inverse(bins, frame);
  }

  dsp::Framing framing_;
  std::vector<float> window_;
  mx::RealFft fft_;
  std::vector<double> overlap_;  ///< the sum of squared windows, times the inverse FFT's gain
  std::vector<Between> places_;
};

}  // namespace

Matrix resynthesise(const Matrix& audio, const Matrix& energies,
                    const ResynthesisOptions& options) {
  require_within(static_cast<double>(options.passes), 1, 100, "-passes");
  require_finite(energies, "the energies");
  Matrix samples = dsp::checked_audio(audio);
  const Conventions style = conventions_of(options.style);
  const BandScaler scaler(framing_of(options, samples.rate()),
                          Bands(options, style, samples.rate()).centres(), samples.rate());
  const double exponent = options.power.value_or(style.power) ? 2 : 1;
  for (Index pass = 0; pass < options.passes; ++pass) {
    const Matrix present = fbank(samples, options);
    common_rate(present.rate(), energies.rate());
    require(energies.rows() == present.rows() && energies.cols() == present.cols(), Fault::shape,
            "the energies are ", energies.shape(), ", but the audio's are ", present.shape());
    if (present.rows() == 0) {
      break;
    }
    samples = scaler.apply(samples, tabulate(present.rows(), present.cols(), [&](Index t, Index b) {
                             return (energies.at(t, b) - present.at(t, b)) / exponent;
                           }));
    require_finite(samples, "the audio with those energies", largest_squarable);
  }
  return samples;
}

}  // namespace mess::form
