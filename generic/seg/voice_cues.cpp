#include "seg/voice_cues.h"

#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "dsp/resample.h"
#include "form/analysis/fbank.h"
#include "mx/algebra/dots.h"
#include "mx/arrays/shape.h"
#include "threads/parallel.h"

namespace mess::seg {
namespace {

// Frames of 48 ms at 8 kHz resolve a man's harmonics. Their bins are 15.6 Hz apart.
constexpr double cue_sample_rate = 8000;
constexpr dsp::FrameOptions cue_frames{0.048, 1.0 / cue_rate};
constexpr double bin_hertz = cue_sample_rate / 512;

// Harmonics are sought from 125 to 2125 Hz. Those under 625 Hz move too little to show a glide.
constexpr Index first_bin = 8;
constexpr Index first_moving_bin = 40;
constexpr Index end_bin = 136;
constexpr Index smoothing_reach = 12;
using Spectrum = std::array<float, end_bin + smoothing_reach>;

/// Eight bands, about evenly spaced in mel from 250 to 3500 Hz.
constexpr std::array<Index, 9> band_edges{16, 25, 38, 53, 74, 99, 132, 173, 224};
using Envelope = std::array<float, band_edges.size() - 1>;

constexpr Index pitch_count = 160;

double pitch_at(Index place) {
  return 65 * std::pow(1000.0 / 65, static_cast<double>(place) / (pitch_count - 1));
}

/// For each pitch, a row of about unit length that peaks at its harmonics.
const Matrix& harmonic_combs() {
  static const Matrix& combs = *new Matrix(  // a thread may outlive statics
      tabulate(pitch_count, end_bin - first_bin, [](Index pitch, Index bin) {
        const double hertz = static_cast<double>(first_bin + bin) * bin_hertz;
        return std::cos(2 * std::numbers::pi * hertz / pitch_at(pitch)) / 8;
      }).as(Type::f32));
  return combs;
}

/// The running mean over 390 Hz, with the end bins repeated.
Spectrum smoothed(const Spectrum& x) {
  const auto at = [&](Index bin) { return double{x[std::clamp<Index>(bin, 0, x.size() - 1)]}; };
  double sum = 0;
  for (Index bin = -smoothing_reach; bin < smoothing_reach; ++bin) {
    sum += at(bin);
  }
  Spectrum mean;
  for (Index bin = 0; bin < std::ssize(x); ++bin) {
    sum += at(bin + smoothing_reach);
    mean[bin] = static_cast<float>(std::max(sum, 0.0) / (2 * smoothing_reach + 1));
    sum -= at(bin - smoothing_reach);
  }
  return mean;
}

/// Writes the ripple of the compressed spectrum around its envelope, scaled to unit length.
void write_ripple(Spectrum power, Index first, float* out) {
  for (float& value : power) {
    value = std::sqrt(std::sqrt(value));
  }
  const Spectrum envelope = smoothed(power);
  float* end = std::transform(&power[first], &power[end_bin], &envelope[first], out, std::minus());
  const float length = std::sqrt(std::inner_product(out, end, out, 0.0F));
  std::transform(out, end, out, [&](float x) { return length > 0 ? x / length : 0; });
}

/// What has grown since the earlier frame. Echoes, hum and held notes have not, and a glide has.
Spectrum growth(const Spectrum& power, const float* earlier) {
  Spectrum grown = smoothed(power);
  for (Index bin = 0; bin < std::ssize(power); ++bin) {
    grown[bin] = std::max(power[bin] - earlier[bin], 0.01F * grown[bin]);
  }
  return grown;
}

/// The bands' levels in dB, less their mean. None lies more than 40 dB under the total.
Envelope envelope_shape(const float* power, float total) {
  Envelope levels;
  for (Index b = 0; b < std::ssize(levels); ++b) {
    const float band = std::accumulate(power + band_edges[b], power + band_edges[b + 1], 0.0F);
    levels[b] = 10 * std::log10(band / total + 1e-4F);
  }
  const float mean = std::accumulate(levels.begin(), levels.end(), 0.0F) / levels.size();
  std::transform(levels.begin(), levels.end(), levels.begin(), [&](float x) { return x - mean; });
  return levels;
}

/// Frames too near the start to have an earlier one are compared with the first.
std::vector<VoiceCues> cues_of_spectra(const Matrix& spectra) {
  const Index frames = spectra.rows();
  std::vector<VoiceCues> cues(frames);
  std::vector<Envelope> shapes(frames);
  Matrix grown(frames, end_bin - first_bin, Type::f32);
  Matrix ripples(frames, end_bin - first_moving_bin, Type::f32);
  for (Index t = 0; t < frames; ++t) {
    const auto before = [&](Index lag) { return std::max<Index>(t - lag, 0); };
    const auto* bins = spectra.row<float>(t);
    Spectrum power;
    std::copy_n(bins, power.size(), power.begin());
    write_ripple(growth(power, spectra.row<float>(before(3))), first_bin,
                 grown.writable_row<float>(t));
    write_ripple(power, first_moving_bin, ripples.writable_row<float>(t));
    cues[t].persistence = std::inner_product(ripples.row<float>(t), ripples.row<float>(t + 1),
                                             ripples.row<float>(before(persistence_lag)), 0.0F);
    cues[t].power = std::accumulate(bins + band_edges.front(), bins + band_edges.back(), 0.0F);
    shapes[t] = envelope_shape(bins, cues[t].power);
    for (Index b = 0; b < std::ssize(shapes[t]); ++b) {
      const float step = shapes[t][b] - shapes[before(change_lag)][b];
      cues[t].change += step * step / shapes[t].size();
    }
  }
  const Matrix fits = mx::dots(grown, harmonic_combs());
  for (Index t = 0; t < frames; ++t) {
    const float* best = std::max_element(fits.row<float>(t), fits.row<float>(t + 1));
    cues[t].salience = *best;
    cues[t].log_pitch = static_cast<float>(std::log(pitch_at(best - fits.row<float>(t))));
  }
  return cues;
}

}  // namespace

std::vector<VoiceCues> voice_cues(const Matrix& audio) {
  const Matrix samples = dsp::resample(audio, cue_sample_rate);
  const dsp::Framing framing(cue_frames, cue_sample_rate);
  form::SpectrumOptions analysis;
  analysis.window = cue_frames.window;
  analysis.shift = cue_frames.shift;
  analysis.taper = form::Taper::hann;
  analysis.demean = true;
  analysis.preemphasis = 0;
  analysis.log = false;

  std::vector<VoiceCues> cues(framing.count(samples.rows()));
  parallel_blocks(std::ssize(cues), 256, [&](Index first, Index count) {
    const Index start = std::max<Index>(first - persistence_lag, 0);
    const Index length = (first + count - 1 - start) * framing.shift() + framing.length();
    const std::vector<VoiceCues> some = cues_of_spectra(
        form::spectrum(mx::rows(samples, start * framing.shift(), length), analysis));
    std::copy_n(&some[first - start], count, &cues[first]);
  });
  return cues;
}

}  // namespace mess::seg
