// What each frame shows of a voice: its pitch, and how its spectrum differs from a syllable ago.
#pragma once

#include <vector>

#include "data/matrix.h"

namespace mess::seg {

/// Frames a second.
constexpr Index cue_rate = 50;
/// The frames between those that `persistence` compares, and those that `change` does.
constexpr Index persistence_lag = 8;
constexpr Index change_lag = 6;

struct VoiceCues {
  float power = 0;        ///< from 250 to 3500 Hz
  float log_pitch = 0;    ///< of the harmonics that have just grown louder, in Hz
  float salience = 0;     ///< how clearly they are the harmonics of one pitch, up to 1
  float persistence = 0;  ///< the correlation of the harmonics with the earlier frame's
  float change = 0;       ///< the mean squared change of the envelope's shape since, in dB^2
};

std::vector<VoiceCues> voice_cues(const Matrix& audio);

}  // namespace mess::seg
