// Mx's commands for files.
#include "mx/files.h"

#include "io/matrices/kaldi_archive.h"
#include "io/matrices/matrix_file.h"

namespace mess::tcl {
namespace {

using io::KaldiArchiveOptions, io::MatrixReadOptions, io::MatrixWriteOptions;

template <class Struct>
Options<Struct> kaldi_options() {
  return {{"-encoding", &io::KaldiOptions::encoding, "how a Kaldi file holds numbers"},
          {"-vector", &io::KaldiOptions::vector, "write one row or column as a Kaldi vector"}};
}

}  // namespace

void add_mx_file_commands(Table& table) {
  const Options<MatrixReadOptions> reading{
      {"-format", &MatrixReadOptions::format, "if the extension does not tell"},
      {"-rate", &MatrixReadOptions::rate, "rows per second, or 0 for the file's own"}};
  table.batch("-files", "read file", "A matrix from a NumPy, HTK, Kaldi or text file.",
              io::read_matrix, reading);
  table.traits().loads = true;
  table.batch("-files", "info file", "A dict of the rows, cols, type and rate of a file's matrix.",
              io::matrix_facts, reading);
  table.add("write x file", "Writes a matrix in the format of the file's extension.",
            io::write_matrix,
            with(kaldi_options<MatrixWriteOptions>(),
                 {{"-format", &MatrixWriteOptions::format, "if the extension does not tell"},
                  {"-kind", &MatrixWriteOptions::kind, "of an HTK file, such as MFCC_E_D_C_K"}}));
  table.add("readark file", "A dict from key to matrix, from a Kaldi archive or .scp list.",
            io::read_kaldi_archive);
  table.traits().loads = true;
  table.add("writeark matrices file", "Writes a dict from key to matrix as a Kaldi archive.",
            io::write_kaldi_archive,
            with(kaldi_options<KaldiArchiveOptions>(),
                 {{"-scp", &KaldiArchiveOptions::scp, "also write a list of their places here"}}));
}

}  // namespace mess::tcl
