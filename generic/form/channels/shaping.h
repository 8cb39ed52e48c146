// Shaping audio in frequency and in time, without delay. Audio here is a float column with a rate,
// and is not empty.
#pragma once

#include <functional>

#include "data/matrix.h"

namespace mess::form {

/// A gain in dB at a frequency in Hz.
using GainCurve = std::function<double(double)>;

/// Through a zero-phase filter of 20 ms, which follows the curve to a resolution of about 100 Hz.
Matrix equalised(const Matrix& audio, const GainCurve& curve);

/// Multiplies in place by gains that stand `spacing` samples apart, joined by straight lines. The
/// last gain holds to the end.
void apply_gains(Matrix& audio, std::span<const double> gains, Index spacing);

/// Scales in place to that root mean square. Silence stays silent.
void set_level(Matrix& audio, double level);
double level_of(const Matrix& audio);

/// The whole number of samples nearest to a time, and at least one.
Index samples_in(double seconds, double rate);

}  // namespace mess::form
