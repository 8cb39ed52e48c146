#include "io/audio/channels.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/cancel.h"
#include "mx/fourier/fft.h"

namespace mess::io {
namespace {

/// A recording as blocks of about an eighth of a second, which is longer than the delays between
/// microphones. A short one has shorter blocks, since any two sounds cohere over only a few.
class Blocks {
 public:
  explicit Blocks(Decoder& decoder)
      : decoder_(decoder),
        shape_(decoder.shape()),
        length_(static_cast<Index>(std::bit_floor<std::size_t>(
            std::max<Index>(1, std::min({shape_.rate / 6, shape_.frames / 32, Index{8192}}))))),
        frames_(length_, shape_.channels) {}

  Index length() const { return length_; }
  Index count() const { return shape_.frames / length_; }

  void move_to(Index block) {
    check_cancelled();
    decoder_.read(block * length_, length_, frames_.data());
  }

  /// Copies a channel of the block, less its offset, and returns its energy.
  double take(Index channel, Buffer<double>& to) const {
    for (Index n = 0; n < length_; ++n) {
      to[n] = frames_[n * shape_.channels + channel];
    }
    const std::span samples(to.data(), length_);
    const double offset =
        length_ < 16 ? 0
                     : std::reduce(samples.begin(), samples.end()) / static_cast<double>(length_);
    std::ranges::for_each(samples, [=](double& sample) { sample -= offset; });
    return std::transform_reduce(samples.begin(), samples.end(), samples.begin(), 0.0);
  }

 private:
  Decoder& decoder_;
  AudioShape shape_;
  Index length_;
  Buffer<float> frames_;
};

struct Loudness {
  double total;
  double peak;
  double median;
  std::vector<double> energies;  ///< of the blocks

  /// The share of its energy that comes when the other's does. Two people near two microphones are
  /// in both channels, but each is louder in their own.
  double coincidence(const Loudness& other) const {
    return std::transform_reduce(
        energies.begin(), energies.end(), other.energies.begin(), 0.0, std::plus(),
        [&](double ours, double theirs) { return std::min(ours / total, theirs / other.total); });
  }

  /// Far below the other throughout, or well below it and only a steady hiss or hum.
  bool is_empty_beside(const Loudness& other) const {
    return peak <= 1e-5 * other.peak || (peak <= 1e-2 * other.peak && peak <= 2 * median);
  }
};

std::vector<Loudness> loudness_of(Blocks& blocks, Index channels) {
  std::vector<std::vector<double>> energies(channels);
  Buffer<double> samples(blocks.length());
  for (Index b = 0; b < blocks.count(); ++b) {
    blocks.move_to(b);
    for (Index c = 0; c < channels; ++c) {
      const double energy = blocks.take(c, samples);
      energies[c].push_back(std::isfinite(energy) ? energy : 0);
    }
  }
  std::vector<Loudness> all;
  for (const std::vector<double>& own : energies) {
    std::vector<double> sorted = own;
    std::ranges::sort(sorted);
    all.push_back(
        {std::reduce(own.begin(), own.end()), sorted.back(), sorted[own.size() / 2], own});
  }
  return all;
}

/// The share of y's power that the best filter of x explains: sum |Sxy|^2 / Sxx over sum Syy.
double coherence(Blocks& blocks, Index x, Index y) {
  constexpr Index most_blocks = 2000;
  const mx::RealFft fft(blocks.length());
  Buffer<double> samples(blocks.length());
  std::array spectra{Buffer<mx::Complex>(fft.bins()), Buffer<mx::Complex>(fft.bins())};
  std::vector<double> window(blocks.length());
  for (Index n = 0; n < blocks.length(); ++n) {
    window[n] = std::sin(std::numbers::pi * (static_cast<double>(n) + 0.5) /
                         static_cast<double>(blocks.length()));
  }
  std::vector<mx::Complex> sxy(fft.bins());
  std::vector<double> sxx(fft.bins());
  double syy = 0;
  for (Index b = 0; b < blocks.count(); b += divide_up(blocks.count(), most_blocks)) {
    blocks.move_to(b);
    for (const int side : {0, 1}) {
      blocks.take(side == 0 ? x : y, samples);
      std::transform(window.begin(), window.end(), samples.data(), samples.data(),
                     std::multiplies());
      fft.forward(samples, spectra.at(side));
    }
    for (Index k = 0; k < fft.bins(); ++k) {
      sxy[k] += spectra[0][k] * std::conj(spectra[1][k]);
      sxx[k] += std::norm(spectra[0][k]);
      syy += std::norm(spectra[1][k]);
    }
  }
  // The floor keeps the filter from raising x's rounding errors into a tone of y's.
  const double floor = 1e-3 * std::reduce(sxx.begin(), sxx.end()) / static_cast<double>(fft.bins());
  double explained = 0;
  for (Index k = 0; k < fft.bins(); ++k) {
    explained += std::norm(sxy[k]) / (sxx[k] + floor);
  }
  return explained / syy;
}

}  // namespace

std::optional<Index> channel_with_all_sound(Decoder& decoder) {
  constexpr double least_coherence = 0.5;
  constexpr double least_coincidence = 0.75;
  constexpr double one_decibel = 1.26;
  const Index channels = decoder.shape().channels;
  Blocks blocks(decoder);
  const std::vector<Loudness> loudness = loudness_of(blocks, channels);
  Index loudest = 0;
  for (Index c = 1; c < channels; ++c) {
    loudest = loudness[c].total > one_decibel * loudness[loudest].total ? c : loudest;
  }
  for (Index c = 0; c < channels; ++c) {
    if (c != loudest && !loudness[c].is_empty_beside(loudness[loudest]) &&
        !(loudness[c].coincidence(loudness[loudest]) >= least_coincidence &&
          coherence(blocks, loudest, c) >= least_coherence)) {
      return std::nullopt;
    }
  }
  return loudest;
}

}  // namespace mess::io
