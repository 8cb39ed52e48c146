// Praat's TextGrid, in its long or short text form, as UTF-8 or UTF-16.
#pragma once

#include <optional>
#include <vector>

#include "io/files/file.h"

namespace mess::seg {

/// In seconds.
struct Interval {
  double start;
  double end;
  std::string label;

  bool is_valid() const { return start >= 0 && start <= end && end <= 1e9; }
};
using Intervals = std::vector<Interval>;

/// The intervals of a tier that have a text. With no name, the only interval tier, or else
/// "phones".
Intervals read_textgrid(const io::Path& file, const std::optional<std::string>& tier);

}  // namespace mess::seg
