// The one rule by which audio is cut into frames, so that features and masks always agree.
#pragma once

#include <vector>

#include "data/matrix.h"

namespace mess::dsp {

struct FrameOptions {
  double window = 0.032;  ///< seconds in a frame
  double shift = 0.010;   ///< seconds between frames
};

class Framing {
 public:
  Framing(const FrameOptions& options, double sample_rate);

  Index length() const { return length_; }
  Index shift() const { return shift_; }
  double frame_rate() const { return sample_rate_ / static_cast<double>(shift_); }

  /// Whole frames only: 1 + floor((samples - length) / shift), or none.
  Index count(Index samples) const {
    return samples < length_ ? 0 : 1 + (samples - length_) / shift_;
  }

  /// The Hamming window, in single precision.
  std::vector<float> window() const;

 private:
  double sample_rate_;
  Index length_;
  Index shift_;
};

/// Point n of 0.54 - 0.46 cos(2 pi n / (length - 1)), Eq. 2.4.
double hamming(Index n, Index length);

/// The audio as a float column; fails unless it is one column of usable samples with a rate.
Matrix checked_audio(const Matrix& audio, double limit = largest_squarable);

}  // namespace mess::dsp
