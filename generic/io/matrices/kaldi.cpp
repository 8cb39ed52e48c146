#include "io/matrices/kaldi.h"

#include "base/cancel.h"
#include "io/matrices/kaldi_compression.h"
#include "io/text/fields.h"
#include "io/text/lines.h"
#include "memory/array.h"
#include "mx/arrays/shape.h"

namespace mess::io {
namespace {

constexpr std::endian kaldi_order = std::endian::little;
constexpr Index longest_kaldi_word = 1024;

using RowReader = std::function<Matrix(Index first, Index count)>;

bool is_kaldi_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// The bytes from here up to the first that `ends` them.
template <class Ends>
std::string_view peek_until(Cursor& cursor, const Ends& ends) {
  const std::string_view ahead = cursor.peek(longest_kaldi_word);
  return ahead.substr(0, std::find_if(ahead.begin(), ahead.end(), ends) - ahead.begin());
}

template <class... Parts>
[[noreturn]] void reject_kaldi_text(const Cursor& cursor, const Parts&... parts) {
  fail(Fault::format, "line ", cursor.line(), ": ", parts...);
}

/// Numbers in brackets. A line break or a semicolon ends a row.
Matrix take_kaldi_text(Cursor& cursor) {
  skip_kaldi_space(cursor);
  if (!cursor.accept("[")) {
    reject_kaldi_text(cursor, "expected a Kaldi matrix or vector at byte ", cursor.position());
  }
  Array<double> values;
  Index rows = 0;
  Index cols = 0;
  for (char next = '['; next != ']';) {
    const std::string_view word =
        peek_until(cursor, [](char c) { return is_kaldi_space(c) || c == ';' || c == ']'; });
    if (!word.empty()) {
      const std::optional<double> value = parse_number(word);
      if (!value) {
        reject_kaldi_text(cursor, "expected a number such as -1.25 but got ", quote(word));
      }
      values.push_back(*value);
      cursor.take(std::ssize(word));
    }
    if (cursor.left() == 0) {
      reject_kaldi_text(cursor, "it is truncated: a matrix has no closing bracket");
    }
    next = cursor.peek(1).front();
    const Index in_row = std::ssize(values) - rows * cols;
    if (in_row > 0 && next != ' ' && next != '\t') {
      if (rows++ > 0 && in_row != cols) {
        reject_kaldi_text(cursor, "expected ", cols, " numbers in the row but got ", in_row);
      }
      cols = in_row;
    }
    cursor.take(1);
  }
  return Matrix::column(values).reshaped(rows, cols);
}

Index take_kaldi_size(Cursor& cursor) {
  const bool is_int32 = cursor.take(1) == "\4";
  const Index size = cursor.number<std::int32_t>(kaldi_order);
  require(is_int32 && size >= 0, Fault::format, "the size before byte ", cursor.position(),
          " is damaged");
  return size;
}

/// As in Kaldi, rows may run over by three, since times are rounded to frames.
/// The one range that goes with a vector picks its elements, and may run over as well.
StoredMatrix part_of(Index rows, Index cols, Type type, const RowReader& read_rows,
                     const KaldiPart& part, bool is_vector = false) {
  const bool picks_elements = is_vector && !part.cols;
  const auto cut = [](std::optional<KaldiRange> range, Index size, Index slack, const char* what) {
    if (!range) {
      return std::pair(Index{0}, size);
    }
    require(range->first <= range->last && range->first < size && range->last < size + slack,
            Fault::format, "it has ", size, " ", what, ", and no range ", range->first, ":",
            range->last);
    return std::pair(range->first, std::min(range->last + 1, size) - range->first);
  };
  const std::pair down = cut(picks_elements ? std::nullopt : part.rows, rows, 3, "rows");
  const std::pair across =
      picks_elements ? cut(part.rows, cols, 3, "elements") : cut(part.cols, cols, 0, "columns");
  return {down.second, across.second, type, 0, [=] {
            const Matrix x = read_rows(down.first, down.second);
            return across.second == cols ? x : mx::columns(x, across.first, across.second);
          }};
}

template <class T>
StoredMatrix scan_plain_kaldi(Cursor& cursor, bool is_vector, const KaldiPart& part) {
  const Index rows = is_vector ? 1 : take_kaldi_size(cursor);
  const Index cols = take_kaldi_size(cursor);
  const Index row_bytes = cols * Index{sizeof(T)};
  const Index data = cursor.skip(static_cast<double>(rows) * static_cast<double>(row_bytes));
  const auto read_rows = [=, &cursor](Index first, Index count) {
    return cursor.matrix<T>(data + first * row_bytes, count, cols, kaldi_order);
  };
  return part_of(rows, cols, type_of<T>, read_rows, part, is_vector);
}

void append_kaldi_size(std::string& out, Index size) {
  out += '\4';
  append_binary(out, static_cast<std::int32_t>(size), kaldi_order);
}

template <class T>
void append_kaldi_text(std::string& out, const Matrix& x, bool is_vector) {
  out += " [";
  for (Index i = 0; i < x.size(); ++i) {
    check_cancelled(i);
    out += !is_vector && i % x.cols() == 0 ? "\n  " : " ";
    append_number(out, x.row<T>()[i]);
  }
  out += " ]\n";
}

}  // namespace

bool skip_kaldi_space(Cursor& cursor) {
  while (cursor.left() > 0) {
    if (is_kaldi_space(cursor.peek(1).front())) {
      cursor.take(1);
    } else if (!cursor.accept(byte_order_mark)) {
      return true;
    }
  }
  return false;
}

std::string take_kaldi_token(Cursor& cursor) {
  skip_kaldi_space(cursor);
  std::string token(peek_until(cursor, [](unsigned char c) { return c <= ' '; }));
  cursor.take(std::ssize(token));
  require(!token.empty() && (cursor.left() == 0 || is_kaldi_space(cursor.take(1).front())),
          Fault::format, "expected a word of a Kaldi file at byte ", cursor.position());
  return token;
}

StoredMatrix scan_kaldi(Cursor& cursor, bool binary, const KaldiPart& part) {
  if (!binary) {
    // Kaldi starts a new line after a matrix's bracket, and not after a vector's.
    skip_kaldi_space(cursor);
    const std::string_view start =
        peek_until(cursor, [](char c) { return c == '\n' || c == '\r'; });
    const bool on_one_line = trim_blanks(start) != "[";
    const Matrix x = take_kaldi_text(cursor);
    const auto read_rows = [x](Index first, Index count) {
      return count == x.rows() ? x : mx::rows(x, first, count);
    };
    return part_of(x.rows(), x.cols(), x.type(), read_rows, part, on_one_line && x.rows() == 1);
  }
  require(cursor.peek(1) != "\4", Fault::format, "it holds integers, not matrices or vectors");
  const std::string token = take_kaldi_token(cursor);
  if (token == "FM" || token == "FV") {
    return scan_plain_kaldi<float>(cursor, token == "FV", part);
  }
  if (token == "DM" || token == "DV") {
    return scan_plain_kaldi<double>(cursor, token == "DV", part);
  }
  require(token == "CM" || token == "CM2" || token == "CM3", Fault::format, "it holds ",
          quote(token), ", not a matrix or vector");
  const KaldiCompressed packed(cursor, token);
  const auto read_rows = [packed, &cursor](Index first, Index count) {
    return packed.expand(cursor, first, count);
  };
  return part_of(packed.rows(), packed.cols(), Type::f32, read_rows, part);
}

void append_kaldi(std::string& out, const Matrix& x, const KaldiOptions& options) {
  require(std::max(x.rows(), x.cols()) <= INT32_MAX, Fault::limit, "a matrix of ", x.shape(),
          " is too large for Kaldi");
  const bool compress = options.encoding == KaldiEncoding::compressed;
  require(!options.vector || !compress, Fault::value, "Kaldi has no compressed vectors");
  require(!options.vector || x.is_vector() || x.size() == 0, Fault::shape,
          "a vector must be one row or column, not ", x.shape());
  if (compress && x.size() > 0) {
    append_kaldi_compressed(out, x);
    return;
  }
  with_type(x.type(), [&]<class T>() {
    if (options.encoding == KaldiEncoding::text) {
      append_kaldi_text<T>(out, x, options.vector);
      return;
    }
    out.append(x.type() == Type::f32 ? "F" : "D").append(options.vector ? "V " : "M ");
    // Kaldi's empty matrix has neither rows nor columns.
    if (!options.vector) {
      append_kaldi_size(out, x.size() > 0 ? x.rows() : 0);
    }
    append_kaldi_size(out, options.vector || x.size() == 0 ? x.size() : x.cols());
    static_assert(std::endian::native == kaldi_order);
    out.append(x.row<char>(), x.bytes());
  });
}

}  // namespace mess::io
