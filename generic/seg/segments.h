// Masks as stretches of time. Segments are a matrix with a row for each: its start and end, in
// seconds. Row t of a mask lasts from t / rate to (t + 1) / rate.
#pragma once

#include <optional>

#include "data/matrix.h"

namespace mess::seg {

/// Fails unless there are two columns or no rows, and 0 <= start <= end throughout.
void require_segments(const Matrix& segments);

/// The runs where the mask is not 0.
Matrix to_segments(const Matrix& mask);

/// A float column with the rows and rate of `like`: 1 where a row's middle lies in a segment.
Matrix to_mask(const Matrix& segments, const Matrix& like);

struct ClassOptions {
  std::optional<double> centre;  ///< seconds to the middle of the first row, if not half a row
};

/// A column with the rows and rate of `like`: the place among `names` of the label of the segment
/// that holds a row's middle. NaN where there is no such label, or there are two.
Matrix to_classes(const Matrix& segments, const std::vector<std::string>& labels,
                  const std::vector<std::string>& names, const Matrix& like,
                  const ClassOptions& options);

/// Seconds, rounded to whole rows, and applied in this order.
struct SmoothOptions {
  double pause = 0;   ///< shorter pauses between speech are filled
  double speech = 0;  ///< shorter speech is dropped
  double before = 0;  ///< added in front of what is left
  double after = 0;   ///< and behind it: the hang-over
};

Matrix smooth(const Matrix& mask, const SmoothOptions& options);

}  // namespace mess::seg
