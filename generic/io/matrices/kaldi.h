// Kaldi's matrices and vectors, of which its archives and models are made. A vector is one row.
#pragma once

#include <optional>

#include "io/files/cursor.h"

namespace mess::io {

/// What starts a binary object.
constexpr std::string_view kaldi_binary_mark{"\0B", 2};

/// From first to last, both included.
struct KaldiRange {
  Index first;
  Index last;
};

struct KaldiPart {
  std::optional<KaldiRange> rows;
  std::optional<KaldiRange> cols;
};

/// Moves over blanks, line breaks and byte-order marks; returns false at the end of the file.
bool skip_kaldi_space(Cursor& cursor);

/// The next word, such as a key or "<WEIGHTS>", and moves over one blank after it.
std::string take_kaldi_token(Cursor& cursor);

/// Moves over a matrix or vector, whose binary mark has been taken. Text gives doubles.
StoredMatrix scan_kaldi(Cursor& cursor, bool binary, const KaldiPart& part = {});

enum class KaldiEncoding { binary, text, compressed };
inline std::vector<std::string> names_of(KaldiEncoding /*encoding*/) {
  return {"binary", "text", "compressed"};
}

struct KaldiOptions {
  KaldiEncoding encoding = KaldiEncoding::binary;
  bool vector = false;  ///< write one row or column as a vector

  std::string_view mark() const { return encoding == KaldiEncoding::text ? "" : kaldi_binary_mark; }
};

/// Appends a matrix or vector, without the mark.
void append_kaldi(std::string& out, const Matrix& x, const KaldiOptions& options);

}  // namespace mess::io
