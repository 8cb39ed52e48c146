// Kaldi's archives of matrices by key (.ark), and the lists that point into them (.scp).
#pragma once

#include <map>

#include "io/matrices/kaldi.h"

namespace mess::io {

/// What a name such as "feats.ark:17[0:99,0:12]" stands for. The name of a file that exists is
/// taken as it is.
struct KaldiPlace {
  explicit KaldiPlace(const Path& name);

  Path file;
  Index offset = 0;
  KaldiPart part;
};

/// The cursor is at the start of the place's file.
StoredMatrix scan_kaldi_place(Cursor& cursor, const KaldiPlace& place);

using KeyedMatrices = std::map<std::string, Matrix>;

/// Reads an archive, or what a file that ends in .scp lists, on all cores. No key may repeat.
KeyedMatrices read_kaldi_archive(const Path& path);

struct KaldiArchiveOptions : KaldiOptions {
  std::optional<Path> scp;  ///< also write the place of each matrix here
};

/// Writes the keys in byte order, as Kaldi's tools expect.
void write_kaldi_archive(const KeyedMatrices& matrices, const Path& path,
                         const KaldiArchiveOptions& options);

}  // namespace mess::io
