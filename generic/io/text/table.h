// The one reader of lists and tables in text, as people type them and spreadsheets save them.
//
// Fields are parted by tabs, semicolons, commas or spaces, as in the first row, and may be in
// double quotes. Any line ending, a UTF-8 byte-order mark, blank lines, # comment lines, titles and
// a header row are passed over. Where the header names the fields, they may come in any order and
// among others.
#pragma once

#include "base/error.h"
#include "io/text/fields.h"
#include "io/text/lines.h"

namespace mess::io {

struct TableLayout {
  std::string fields;             ///< their names, such as "model test score"; empty for numbers
  bool spaces_in_last{false};     ///< the last field takes the rest of the line, as a path does
  bool more_fields{false};        ///< any row may go on after the named fields
  bool lone_fields{false};        ///< a row may instead be one field, such as the name of a section
  std::string_view comment{"#"};  ///< starts a comment line, as # always does
  Quoting quoting{Quoting::strict};
  /// For a list with several layouts: whether the fields make a row of one. See `pick`.
  bool (*is_row)(const Fields&){nullptr};
};

class TableReader {
 public:
  TableReader(Path path, TableLayout layout);

  /// Moves to the next row, or returns false at the end. A row of the wrong length is an error.
  bool next();

  Index line() const { return line_; }
  /// The fields of this row; valid until the next. Before the first, those that `is_row` took.
  const Fields& fields() const { return fields_; }
  double number(std::size_t field);

  /// The headings; empty if there is no header.
  const std::vector<std::string>& header() const { return header_; }
  /// From now on, rows have up to `width` cells, of which these are their fields.
  void pick(std::vector<std::size_t> columns, std::size_t width, std::string names);

  /// Fails with the file and line in front of the message.
  template <class... Parts>
  [[noreturn]] void reject(const Parts&... parts) const {
    fail(Fault::format, quote(path_.native()), " line ", line_, ": ", parts...);
  }

 private:
  enum class Role { header, row, other };

  /// An empty line between two others, or line 0 for none.
  struct Gap {
    Index line = 0;
    bool has_cells = false;
  };

  /// One of the first lines, which are read ahead to tell titles from rows.
  struct EarlyLine {
    std::string text;
    Index number;
    Gap gap;         ///< above it
    bool set_apart;  ///< by an empty line below it
    Role role;
    char separator;
    std::vector<std::string> cells;
  };

  bool next_with_content(std::string_view& line);
  bool is_comment(std::string_view line);
  void read_early_lines();
  void classify(EarlyLine& line);
  bool is_header() const;
  bool is_row() const;
  bool is_title(std::size_t early) const;
  void pass_over_titles();
  void follow_header();

  bool take_line(std::string_view& line);
  /// Splits at each of the possible separators in turn, until `accept` takes the cells.
  template <class Accept>
  bool split(std::string_view line, const Accept& accept);
  bool fits() const;

  Path path_;
  TableLayout layout_;
  Fields names_;
  TextLines lines_;
  Splitter splitter_;
  std::vector<EarlyLine> early_;
  std::size_t next_early_ = 0;
  std::vector<std::string> header_;
  std::string header_line_;
  std::vector<std::size_t> picked_;
  std::size_t least_cells_ = 0;
  std::size_t most_cells_ = SIZE_MAX;
  bool merge_tabs_;
  bool is_csv_;
  Index line_ = 0;
  Gap gap_;
  bool has_read_row_ = false;
  std::string_view separators_ =
      "\t;, ";  ///< those that the list may have; its first row settles it
  char separator_ = ' ';
  char decimal_mark_ = 0;
  Fields fields_;
  Fields cells_;
};

}  // namespace mess::io
