// Segments as text files for other programs.
#pragma once

#include "data/matrix.h"
#include "io/files/file.h"

namespace mess::seg {

struct AudacityOptions {
  std::string label = "speech";
};

/// A label track: "start <tab> end <tab> label" for each segment.
void write_audacity(const Matrix& segments, const io::Path& file, const AudacityOptions& options);

/// A `segments` file: "utterance recording start end", in byte order as Kaldi needs. An utterance
/// is named "recording-start-end", with the times in milliseconds.
void write_kaldi(const Matrices& segments, const std::vector<std::string>& recordings,
                 const io::Path& file);

}  // namespace mess::seg
