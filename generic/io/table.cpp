#include "io/table.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "base/cancel.h"
#include "base/text.h"

namespace mess::io {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }

std::string_view trimmed(std::string_view word) {
  while (!word.empty() && is_blank(word.front())) {
    word.remove_prefix(1);
  }
  while (!word.empty() && is_blank(word.back())) {
    word.remove_suffix(1);
  }
  return word;
}

bool has(std::string_view word, char c) { return word.find(c) != std::string_view::npos; }

/// What spreadsheets and R write for a missing value. It must not pass for a comment or a heading.
bool starts_with_gap(std::string_view line) {
  const std::string word = lower_case(line.substr(0, line.find_first_of(" \t,;")));
  constexpr std::array gaps{"#n/a",   "#div/0!", "#value!", "#num!", "#ref!", "#name?",
                            "#null!", "n/a",     "na",      "null",  "none"};
  return std::find(gaps.begin(), gaps.end(), word) != gaps.end();
}

/// A header is known by its words, so that a mistyped first row is reported and not skipped.
bool is_heading(std::string_view field) {
  constexpr std::string_view headings =
      " model enrol enroll enrolment enrollment speaker spk test segment utt utterance recording"
      " file path wav audio score llr label key class truth type targettype istarget sex gender"
      " id name ";
  std::string word = lower_case(field);
  std::erase_if(word, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  for (const std::string_view suffix : {"id", "name", "path"}) {
    if (word.size() > suffix.size() && word.ends_with(suffix)) {
      word.resize(word.size() - suffix.size());
    }
  }
  return headings.find(' ' + word + ' ') != std::string_view::npos;
}

}  // namespace

std::optional<double> parse_number(std::string_view word) {
  word.remove_prefix(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
  double value = 0;
  const auto [end, status] = std::from_chars(word.data(), word.data() + word.size(), value);
  return status == std::errc() && end == word.data() + word.size() ? std::optional(value)
                                                                   : std::nullopt;
}

TableReader::TableReader(Path path, TableLayout layout)
    : path_(std::move(path)),
      layout_(std::move(layout)),
      columns_(std::count(layout_.fields.begin(), layout_.fields.end(), ' ') +
               (layout_.fields.empty() ? 0 : 1)),
      content_(read_file(path_)),
      rest_(content_) {
  require(!has(rest_, '\0'), Fault::format, quote(path_.native()),
          " is binary or UTF-16, not plain text: save it as UTF-8");
}

std::string_view TableReader::take_line() {
  const auto* end =
      std::find_if(rest_.begin(), rest_.end(), [](char c) { return c == '\n' || c == '\r'; });
  std::string_view line = rest_.substr(0, end - rest_.begin());
  rest_.remove_prefix(line.size());
  for (const std::string_view ending : {"\r\r\n", "\r\n", "\n", "\r"}) {
    if (rest_.starts_with(ending)) {
      rest_.remove_prefix(ending.size());
      break;
    }
  }
  ++line_;
  line.remove_prefix(line.starts_with(byte_order_mark) ? 3 : 0);  // also where files were joined
  return trimmed(line);
}

bool TableReader::next() {
  while (!rest_.empty()) {
    const std::string_view line = take_line();
    check_cancelled(line_);
    const bool is_comment =
        (line.starts_with('#') || line.starts_with(layout_.comment)) && !starts_with_gap(line);
    if (is_comment || line.find_first_not_of(" \t,;") == std::string_view::npos) {
      continue;
    }
    // Elsewhere tabs may repeat to line columns up.
    if (line.find("\t\t") != std::string_view::npos && extension_of(path_) == ".tsv") {
      reject("a cell is empty");
    }
    if (!split(line)) {
      reject("expected ", columns_, " fields",
             layout_.fields.empty() ? "" : " (" + layout_.fields + ")", " but got ", quote(line));
    }
    if (std::exchange(started_, true) || !is_header()) {
      columns_ = layout_.fields.empty() ? fields_.size() : columns_;
      return true;
    }
  }
  return false;
}

bool TableReader::split(std::string_view line) {
  for (const char separator : {'\t', ';', ',', ' '}) {
    if (separator != ' ' && !has(line, separator)) {
      continue;
    }
    separator_ = separator;
    split_at(line, separator);
    // In "id /data/a,b.wav" the comma belongs to the path.
    const bool inside_last = layout_.spaces_in_last && (separator == ',' || separator == ';') &&
                             !line.starts_with('"') && has(fields_.front(), ' ');
    const bool complete = std::none_of(fields_.begin(), fields_.end(),
                                       [](std::string_view field) { return field.empty(); });
    const bool fits = layout_.more_fields ? fields_.size() >= columns_ : fields_.size() == columns_;
    if (columns_ == 0 || (fits && complete && !inside_last)) {
      return true;
    }
    if (separator != ' ' && separator != '\t' && layout_.fields.empty()) {
      return false;
    }
  }
  return layout_.lone_fields && fields_.size() == 1;
}

void TableReader::split_at(std::string_view line, char separator) {
  fields_.clear();
  unquoted_.clear();
  const auto parts = [&](char c) { return separator == ' ' ? is_blank(c) : c == separator; };
  while (!line.empty()) {
    if (line.front() == '"') {
      fields_.push_back(take_quoted(line));
      line = separator == ' ' || separator == '\t' ? line : trimmed(line);
    } else {
      const bool whole =
          layout_.spaces_in_last && separator == ' ' && fields_.size() + 1 == columns_;
      const std::size_t size =
          whole ? line.size() : std::find_if(line.begin(), line.end(), parts) - line.begin();
      fields_.push_back(trimmed(line.substr(0, size)));
      line.remove_prefix(size);
    }
    line = trimmed(line.substr(!line.empty() && parts(line.front()) ? 1 : 0));
  }
  while (fields_.size() > 1 && fields_.back().empty()) {
    fields_.pop_back();
  }
}

std::string_view TableReader::take_quoted(std::string_view& line) {
  std::string& field = unquoted_.emplace_back();
  while (line.starts_with('"')) {
    const std::size_t close = line.find('"', 1);
    if (close == std::string_view::npos) {
      reject("a double quote is not closed");
    }
    field += line.substr(1, close - 1);
    line.remove_prefix(close + 1);
    field += line.starts_with('"') ? "\"" : "";
  }
  return field;
}

bool TableReader::is_header() const {
  if (layout_.fields.empty()) {  // a table of numbers, where every heading holds a letter
    return std::all_of(fields_.begin(), fields_.end(), [](std::string_view field) {
      return !field.empty() && std::isalpha(static_cast<unsigned char>(field.front())) != 0 &&
             !parse_number(field) && !starts_with_gap(field);
    });
  }
  return is_heading(fields_.front()) && is_heading(fields_.back());
}

double TableReader::number(std::size_t field) const {
  std::optional<double> value = parse_number(fields_[field]);
  if (!value && separator_ == ';') {  // where semicolons part the fields, commas are decimal
    std::string pointed(fields_[field]);
    std::replace(pointed.begin(), pointed.end(), ',', '.');
    value = parse_number(pointed);
  }
  if (!value) {
    reject("expected a number such as -1.25 but got ", quote(fields_[field]));
  }
  return *value;
}

std::string as_field(std::string_view name) {
  if (!name.empty() && !name.starts_with('#') &&
      name.find_first_of(" \t,;\"\r\n") == std::string_view::npos) {
    return std::string(name);
  }
  std::string field = "\"";
  for (const char c : name) {
    require(c != '\r' && c != '\n', Fault::value, "the name ", quote(name), " holds a line break");
    field.append(c == '"' ? 2 : 1, c);
  }
  return field + '"';
}

}  // namespace mess::io
