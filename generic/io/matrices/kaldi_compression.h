// Kaldi's lossy codings of a matrix. All start with the least value, the range and the size. CM2
// and CM3 cut that range into equal steps, of 16 or 8 bits. CM gives each column its quartiles, and
// then a byte for each element, with finer steps between the inner two.
#pragma once

#include "io/files/cursor.h"

namespace mess::io {

class KaldiCompressed {
 public:
  /// Reads the header that follows the token CM, CM2 or CM3, and moves over the data.
  KaldiCompressed(Cursor& cursor, std::string_view token);

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  Matrix expand(const Cursor& cursor, Index first_row, Index count) const;

 private:
  Matrix expand_columns(const Cursor& cursor, Index first_row, Index count) const;
  template <class Step>
  Matrix expand_steps(const Cursor& cursor, Index first_row, Index count) const;

  char coding_;
  float least_;
  float range_;
  Index rows_;
  Index cols_;
  Index data_ = 0;
};

/// Appends the token and all that follows: CM, or CM2 where 8 rows or fewer make that smaller.
void append_kaldi_compressed(std::string& out, const Matrix& x);

}  // namespace mess::io
