#include "io/matrices/matrix_file.h"

#include "base/cancel.h"
#include "io/matrices/htk.h"
#include "io/matrices/kaldi_archive.h"
#include "io/matrices/npy.h"
#include "io/text/table.h"
#include "memory/array.h"

namespace mess::io {
namespace {

Matrix read_text(const Path& path) {
  TableReader table(path, {});
  Array<double> values;
  Index rows = 0;
  for (; table.next(); ++rows) {
    for (std::size_t c = 0; c < table.fields().size(); ++c) {
      values.push_back(table.number(c));
    }
  }
  return Matrix::column(values).reshaped(rows, rows == 0 ? 0 : std::ssize(values) / rows);
}

void write_text(const Matrix& x, const Path& path, char separator) {
  std::string content;
  with_type(x.type(), [&]<class T>() {
    for (Index i = 0; i < x.size(); ++i) {
      check_cancelled(i);
      append_number(content, x.row<T>()[i]);
      content += (i + 1) % x.cols() == 0 ? '\n' : separator;
    }
  });
  write_file(path, {content});
}

MatrixFormat matrix_format_for(const Path& path, std::optional<MatrixFormat> given) {
  const std::optional<MatrixFormat> format = given ? given : format_named_by(path);
  if (!format) {
    fail(Fault::format, "cannot tell the format of ", quote(path.native()),
         ": give -format, or an extension such as .npy, .htk, .mat, .csv or .txt");
  }
  return *format;
}

/// Gives `use` the file's matrix, with the rate that it is to have.
template <class Use>
auto with_stored(const Path& path, const MatrixReadOptions& options, const Use& use) {
  using enum MatrixFormat;
  const KaldiPlace place(path);
  const MatrixFormat format = place.file != path ? kaldi : matrix_format_for(path, options.format);
  const auto rated = [&](StoredMatrix stored) {
    stored.rate = common_rate(stored.rate, options.rate);
    return use(stored);
  };
  if (format == csv || format == tsv || format == txt) {
    return rated(StoredMatrix::of(read_text(path)));
  }
  return naming_file(path, [&] {
    Cursor cursor(place.file);
    return rated(format == npy   ? scan_npy(cursor)
                 : format == htk ? scan_htk(cursor)
                                 : scan_kaldi_place(cursor, place));
  });
}

}  // namespace

std::optional<MatrixFormat> format_named_by(const Path& path) {
  using enum MatrixFormat;
  static const std::map<std::string, MatrixFormat> formats{
      {".npy", npy}, {".htk", htk}, {".mfc", htk},   {".mfcc", htk},  {".plp", htk},
      {".fbk", htk}, {".fea", htk}, {".ark", kaldi}, {".mat", kaldi}, {".vec", kaldi},
      {".csv", csv}, {".tsv", tsv}, {".txt", txt}};
  const auto found = formats.find(extension_of(path));
  return found == formats.end() ? std::nullopt : std::optional(found->second);
}

Matrix read_matrix(const Path& path, const MatrixReadOptions& options) {
  return with_stored(path, options, [](const StoredMatrix& stored) {
    return stored.load().with_rate(stored.rate);
  });
}

Facts matrix_facts(const Path& path, const MatrixReadOptions& options) {
  return with_stored(path, options, [](const StoredMatrix& stored) {
    return Facts{{"rows", stored.rows},
                 {"cols", stored.cols},
                 {"type", names_of(stored.type)[static_cast<std::size_t>(stored.type)]},
                 {"rate", stored.rate}};
  });
}

void write_matrix(const Matrix& x, const Path& path, const MatrixWriteOptions& options) {
  using enum MatrixFormat;
  const MatrixFormat format = matrix_format_for(path, options.format);
  require(format == htk || !options.kind, Fault::value, "-kind is only for HTK files");
  require(format == kaldi || (options.encoding == KaldiEncoding::binary && !options.vector),
          Fault::value, "-encoding and -vector are only for Kaldi files");
  if (format == npy) {
    write_npy(x, path);
  } else if (format == htk) {
    write_htk(x, path, options.kind.value_or("USER"));
  } else if (format == kaldi) {
    require(extension_of(path) != ".ark", Fault::format, quote(path.native()),
            " would be an archive, which needs keys: use \"mx writeark\"");
    std::string content(options.mark());
    append_kaldi(content, x, options);
    write_file(path, {content});
  } else {
    write_text(x, path, format == csv ? ',' : format == tsv ? '\t' : ' ');
  }
}

}  // namespace mess::io
