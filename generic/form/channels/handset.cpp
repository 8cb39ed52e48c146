#include "form/channels/handset.h"

#include <cmath>
#include <numeric>

#include "form/channels/shaping.h"

namespace mess::form {
namespace {

struct Interval {
  double least;
  double most;
};

/// What the responses of one kind of handset are drawn from.
struct Family {
  Interval low;
  Interval high;
  Interval tilt;
  Interval peak;  ///< dB at the main resonance
  double ripple;  ///< the most dB, up or down, at each of the others
};

Family family_of(Transducer transducer) {
  switch (transducer) {
    case Transducer::carbon: return {{200, 500}, {2700, 3600}, {-1, 4}, {4, 14}, 6};
    case Transducer::mobile: return {{100, 300}, {3300, 3900}, {-2, 3}, {0, 5}, 4};
    default: return {{120, 350}, {3200, 3800}, {-1, 4}, {0, 6}, 3};
  }
}

double amplitude_of(double decibels) { return std::pow(10, decibels / 20); }

float sigmoid_of(float u) { return u / std::sqrt(1 + u * u); }

}  // namespace

Handset::Handset(Transducer transducer, Index seed) : transducer_(transducer) {
  Dice dice(seed ^ static_cast<Index>(transducer));
  const auto draw = [&](Interval range) { return dice.between(range.least, range.most); };
  const Family family = family_of(transducer);
  low_ = draw(family.low);
  low_order_ = draw({1.5, 4});
  high_ = draw(family.high);
  high_order_ = draw({6, 16});
  tilt_ = draw(family.tilt);
  resonances_.push_back({draw({0, 1.6}), draw({0.2, 0.6}), draw(family.peak)});
  for (Index i = 0; i < 5; ++i) {
    resonances_.push_back(
        {draw({-1.8, 1.8}), draw({0.1, 0.5}), draw({-family.ripple, family.ripple})});
  }
  if (transducer == Transducer::carbon) {
    drive_ = draw({0.15, 0.7});
    bias_ = draw({0.1, 0.5});
    sticking_ = amplitude_of(draw({-40, -20}));
    hiss_ = amplitude_of(draw({-45, -30}));
    crackle_ = amplitude_of(draw({-35, -22}));
  } else {
    drive_ = draw({0.01, 0.08});
    hiss_ = amplitude_of(draw({-60, -45}));
  }
  if (transducer == Transducer::mobile) {
    suppression_ = amplitude_of(draw({-15, -3}));
    compression_ = draw({0, 0.4});
  }
}

double Handset::diaphragm(double hertz) const {
  if (transducer_ == Transducer::none) {
    return 0;
  }
  const double octave = std::log2(hertz / 1000);
  double sum = tilt_ * std::clamp(octave, -3.0, 2.0);
  for (const Resonance& resonance : resonances_) {
    const double distance = (octave - resonance.octave) / resonance.width;
    sum += resonance.height / (1 + distance * distance);
  }
  return sum;
}

double Handset::circuit(double hertz) const {
  if (transducer_ == Transducer::none) {
    return 0;
  }
  return -10 * std::log10((1 + std::pow(low_ / hertz, 2 * low_order_)) *
                          (1 + std::pow(hertz / high_, 2 * high_order_)));
}

Matrix Handset::pick_up(const Matrix& sound, Dice& dice) const {
  if (transducer_ == Transducer::none) {
    return sound;
  }
  Matrix motion = equalised(sound, [&](double hertz) { return diaphragm(hertz); });
  set_level(motion, drive_);
  const Matrix noise = dice.noise(sound.rows(), sound.rate());
  const auto bias = static_cast<float>(bias_);
  const float rest = sigmoid_of(bias);
  const auto stuck = static_cast<float>(std::pow(sticking_ * drive_, 2) + 1e-20);
  const auto hiss = static_cast<float>(std::pow(hiss_ * drive_, 2));
  const auto crackle = static_cast<float>(crackle_ * crackle_);
  float* x = motion.writable_row<float>();
  std::transform(x, x + sound.rows(), noise.row<float>(), x, [=](float u, float n) {
    const float freed = u * (u * u + stuck / 2) / (u * u + stuck);
    const float y = sigmoid_of(freed + bias) - rest;
    return y + n * std::sqrt(hiss + crackle * y * y);
  });
  return equalised(motion, [&](double hertz) { return circuit(hertz); });
}

void Handset::control_level(Matrix& audio) const {
  if (transducer_ != Transducer::mobile) {
    return;
  }
  const Index spacing = samples_in(0.010, audio.rate());
  const double mean = std::pow(level_of(audio), 2) + 1e-30;
  std::vector<double> gains;
  double held = 0;  // the power over its mean: it rises at once, and falls by 1 dB in 10 ms
  for (Index first = 0; first < audio.rows(); first += spacing) {
    const Index count = std::min(spacing, audio.rows() - first);
    const float* x = audio.row<float>(first);
    const double energy = std::transform_reduce(x, x + count, x, 0.0);
    held = std::max(energy / static_cast<double>(count) / mean, 0.8 * held);
    const double open = held / (held + 0.02);
    gains.push_back(std::lerp(suppression_, 1, open) * std::pow(1 + held, -compression_ / 2));
  }
  apply_gains(audio, gains, spacing);
}

}  // namespace mess::form
