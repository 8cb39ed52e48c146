// Labelled segments, from the files of aligners and annotation programs.
#pragma once

#include <map>
#include <optional>

#include "data/matrix.h"
#include "io/files/file.h"

namespace mess::seg {

/// Segments, and a label for each.
using Track = std::pair<Matrix, std::vector<std::string>>;

enum class TrackFormat { ctm, htk, textgrid };
inline std::vector<std::string> names_of(TrackFormat /*format*/) {
  return {"ctm", "htk", "textgrid"};
}

struct TrackOptions {
  std::optional<TrackFormat> format;  ///< if the extension does not tell
  std::optional<Index> channel;       ///< of a CTM file, where A is 1 and B is 2
  std::optional<double> unit;         ///< seconds in a unit of an HTK file's times, if not 100 ns
  std::optional<std::string> tier;    ///< of a TextGrid
};

/// By recording. A file that names none is for the recording of its own name, less the extension.
std::map<std::string, Track> read_tracks(const io::Path& file, const TrackOptions& options);

}  // namespace mess::seg
