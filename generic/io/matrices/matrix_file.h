// One matrix in a file: NumPy's, HTK's, Kaldi's, or text.
#pragma once

#include <optional>

#include "io/matrices/kaldi.h"

namespace mess::io {

enum class MatrixFormat { npy, htk, kaldi, csv, tsv, txt };
inline std::vector<std::string> names_of(MatrixFormat /*format*/) {
  return {"npy", "htk", "kaldi", "csv", "tsv", "txt"};
}

/// The format that the extension names.
std::optional<MatrixFormat> format_named_by(const Path& path);

struct MatrixReadOptions {
  std::optional<MatrixFormat> format{};  ///< if the name does not tell
  double rate = 0;                       ///< must agree with any that the file has
};

/// The path may also be a place in a Kaldi archive.
Matrix read_matrix(const Path& path, const MatrixReadOptions& options = {});

/// The rows, cols, type and rate. Of a binary file, only the header is read.
Facts matrix_facts(const Path& path, const MatrixReadOptions& options = {});

struct MatrixWriteOptions : KaldiOptions {
  std::optional<MatrixFormat> format;
  std::optional<std::string> kind;  ///< of an HTK file, if not USER
};

void write_matrix(const Matrix& x, const Path& path, const MatrixWriteOptions& options = {});

}  // namespace mess::io
