// Simulated telephone handsets. A carbon button is a memoryless non-linearity between two filters
// (Quatieri, Reynolds and O'Leary, 2000), with noise of its own and noise that follows the signal
// (Oksanen and Valimaki, 2011). The ranges of the parameters are in doc/reference/form-channels.md.
#pragma once

#include "form/channels/random_draws.h"

namespace mess::form {

enum class Transducer { none, electret, carbon, mobile };
inline std::vector<std::string> names_of(Transducer /*transducer*/) {
  return {"none", "electret", "carbon", "mobile"};
}

class Handset {
 public:
  /// Draws one device of a kind.
  Handset(Transducer transducer, Index seed);

  /// The small-signal response in dB, up to a constant.
  double decibels(double hertz) const { return diaphragm(hertz) + circuit(hertz); }

  /// What the microphone makes of a float column, at an arbitrary level. The dice give its noise.
  Matrix pick_up(const Matrix& sound, Dice& dice) const;

  /// A mobile's noise suppression and gain control, in place; nothing for the other kinds.
  void control_level(Matrix& audio) const;

 private:
  struct Resonance {
    double octave;  ///< above 1 kHz
    double width;   ///< octaves
    double height;  ///< dB
  };

  double diaphragm(double hertz) const;
  double circuit(double hertz) const;

  Transducer transducer_;
  double low_ = 0;  ///< the band's edges in Hz, and their Butterworth orders
  double low_order_ = 0;
  double high_ = 0;
  double high_order_ = 0;
  double tilt_ = 0;  ///< dB an octave
  std::vector<Resonance> resonances_;
  double drive_ = 0;        ///< the signal's root mean square, where 1 is the knee of saturation
  double bias_ = 0;         ///< the resting point on the sigmoid, which gives even harmonics
  double sticking_ = 0;     ///< the amplitude, over the signal's, below which granules barely move
  double hiss_ = 0;         ///< the amplitude of steady noise, over the signal's
  double crackle_ = 0;      ///< and of noise that follows the signal
  double suppression_ = 1;  ///< the gain in pauses
  double compression_ = 0;  ///< dB of gain lost for each dB above the mean level
};

}  // namespace mess::form
