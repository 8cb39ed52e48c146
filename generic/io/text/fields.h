// A line of text as fields, and a name as a field.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mess::io {

using Fields = std::vector<std::string_view>;

std::string_view trim_blanks(std::string_view word);
std::optional<double> parse_number(std::string_view word);

/// Between blanks: a spreadsheet's double quotes; the same, unless they are part of a word, as in
/// X-SAMPA; or HTK's quotes of both kinds and its backslashes.
enum class Quoting { strict, loose, htk };

/// Keeps the text of quoted fields, which is valid until the next line.
class Splitter {
 public:
  struct Rule {
    char separator;          ///< a space stands for any run of spaces and tabs
    bool merge_tabs;         ///< tabs repeat to line columns up, and make no empty cells
    std::size_t last_field;  ///< counted from 1, takes the rest of the line; or 0
    Quoting quoting = Quoting::strict;
  };

  /// Leaves out empty cells at the end. Returns false if a double quote is not closed.
  bool split(std::string_view line, Rule rule, Fields& fields);

 private:
  bool take_quoted(std::string_view& line, Fields& fields);
  void take_htk_word(std::string_view& line, Fields& fields);

  std::deque<std::string> unquoted_;
};

/// Whether a spreadsheet would run the cell, or would but for apostrophes before it.
bool is_formula(std::string_view cell);

/// The name as one field of a line. Between commas, a formula gets an apostrophe.
std::string as_field(std::string_view name, char separator = ' ');

}  // namespace mess::io
