// The one reader of lists and tables in text, as people type them and spreadsheets save them.
//
// Fields are parted by tabs, semicolons, commas or spaces, and may be in double quotes. Any line
// ending, a UTF-8 byte-order mark, blank lines, # comment lines and a header row are passed over.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/index.h"
#include "io/file.h"

namespace mess::io {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::optional<double> parse_number(std::string_view word);

struct TableLayout {
  std::string fields;             ///< their names, such as "model test score"; empty for any number
  bool spaces_in_last{false};     ///< the last field takes the rest of the line, as a path does
  bool more_fields{false};        ///< any row may go on after the named fields
  bool lone_fields{false};        ///< a row may instead be one field, such as the name of a section
  std::string_view comment{"#"};  ///< starts a comment line, as # always does
};

class TableReader {
 public:
  TableReader(Path path, TableLayout layout);
  TableReader(const TableReader&) = delete;
  TableReader& operator=(const TableReader&) = delete;
  ~TableReader() = default;

  /// Moves to the next row, or returns false at the end. A row of the wrong length is an error.
  bool next();

  Index line() const { return line_; }
  /// The fields of this row; valid until the next.
  const std::vector<std::string_view>& fields() const { return fields_; }
  double number(std::size_t field) const;

  /// Fails with the file and line in front of the message.
  template <class... Parts>
  [[noreturn]] void reject(const Parts&... parts) const {
    fail(Fault::format, quote(path_.native()), " line ", line_, ": ", parts...);
  }

 private:
  std::string_view take_line();
  bool split(std::string_view line);
  void split_at(std::string_view line, char separator);
  std::string_view take_quoted(std::string_view& line);
  bool is_header() const;

  Path path_;
  TableLayout layout_;
  std::size_t columns_;
  std::string content_;
  std::string_view rest_;
  Index line_ = 0;
  bool started_ = false;
  char separator_ = ' ';
  std::vector<std::string_view> fields_;
  std::deque<std::string> unquoted_;
};

/// The name as one field of a line with spaces between its fields.
std::string as_field(std::string_view name);

}  // namespace mess::io
