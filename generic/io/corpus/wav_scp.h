// An entry of Kaldi's wav.scp: a path, or a shell command that ends in "|".
#pragma once

#include "io/corpus/source.h"

namespace mess::io {

/// A call of sph2pipe, flac or cat that only passes on a file's samples becomes that file, with its
/// channel and times. Whatever is not understood in full stays a command.
Source source_of_entry(std::string_view entry);

}  // namespace mess::io
