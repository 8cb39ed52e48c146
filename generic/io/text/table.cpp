#include "io/text/table.h"

#include <algorithm>
#include <array>
#include <utility>

#include "io/text/headings.h"

namespace mess::io {
namespace {

constexpr std::size_t most_early_lines = 12;

bool has(std::string_view word, char c) { return word.find(c) != std::string_view::npos; }

/// Quotes that do not pair up hide nothing.
bool has_unquoted(std::string_view line, char separator) {
  if (!has(line, separator) || !has(line, '"')) {
    return has(line, separator);
  }
  bool quoted = false;
  for (const char c : line) {
    quoted = quoted != (c == '"');
    if (c == separator && !quoted) {
      return true;
    }
  }
  return quoted;
}

bool is_empty_row(std::string_view line) {
  return std::all_of(line.begin(), line.end(), [](char c) { return has(" \t,;\"", c); });
}

/// What spreadsheets and R write for a missing value. It must not pass for a comment or a heading.
bool starts_with_gap(std::string_view line) {
  const std::string word = lower_case(line.substr(0, line.find_first_of(" \t,;")));
  constexpr std::array gaps{"#n/a",   "#div/0!", "#value!", "#num!", "#ref!", "#name?",
                            "#null!", "n/a",     "na",      "null",  "none"};
  return std::find(gaps.begin(), gaps.end(), word) != gaps.end();
}

/// Starts with a letter of any script up to U+1FFF or from U+3000, and is no number like "inf".
bool is_wordy(std::string_view cell) {
  const auto first = static_cast<unsigned char>(cell.empty() ? '0' : cell.front());
  const bool is_letter = ((first | 0x20U) >= 'a' && (first | 0x20U) <= 'z') ||
                         (first >= 0xC3 && first != 0xE2 && first < 0xEF);
  return is_letter && !parse_number(cell) && !starts_with_gap(cell);
}

}  // namespace

TableReader::TableReader(Path path, TableLayout layout)
    : path_(std::move(path)),
      layout_(std::move(layout)),
      lines_(path_),
      merge_tabs_(extension_of(path_) != ".tsv"),
      is_csv_(extension_of(path_) == ".csv") {
  if (layout_.is_row == nullptr && !layout_.fields.empty()) {
    splitter_.split(layout_.fields, {' ', true, 0}, names_);
    least_cells_ = names_.size();
    most_cells_ = layout_.more_fields ? SIZE_MAX : least_cells_;
  }
  read_early_lines();
  pass_over_titles();
  follow_header();
  fields_.clear();
  if (next_early_ < early_.size() && early_[next_early_].role == Role::row) {
    fields_.assign(early_[next_early_].cells.begin(), early_[next_early_].cells.end());
  }
}

template <class Accept>
bool TableReader::split(std::string_view line, const Accept& accept) {
  for (const char separator : separators_) {
    if (separator != ' ' && !has_unquoted(line, separator)) {
      continue;
    }
    separator_ = separator;
    const bool open_ended = layout_.spaces_in_last && picked_.empty();
    const std::size_t last = open_ended && separator == ' ' ? least_cells_ : 0;
    if (!splitter_.split(line, {separator, merge_tabs_, last, layout_.quoting}, fields_)) {
      continue;
    }
    // In "id /data/a,b.wav" the comma belongs to the path.
    const bool inside_last = open_ended && separator != separators_.back() && separator != '\t' &&
                             !line.starts_with('"') && has(fields_.front(), ' ') &&
                             !is_heading(fields_.front());
    if (!inside_last && accept()) {
      return true;
    }
    if (layout_.fields.empty() && (separator != '\t' || !merge_tabs_)) {
      return false;  // numbers hold no separators
    }
  }
  return false;
}

bool TableReader::fits() const {
  if (fields_.size() < least_cells_ || fields_.size() > most_cells_) {
    return layout_.lone_fields && fields_.size() == 1 && separator_ == ' ';
  }
  if (!picked_.empty()) {
    return std::none_of(picked_.begin(), picked_.end(),
                        [&](std::size_t column) { return fields_[column].empty(); });
  }
  return std::none_of(fields_.begin(), fields_.begin() + std::ssize(names_),
                      [](std::string_view field) { return field.empty(); });
}

bool TableReader::is_comment(std::string_view line) {
  line = trim_blanks(line);
  if (!line.starts_with('#') || starts_with_gap(line)) {
    return !line.starts_with('#') && line.starts_with(layout_.comment);
  }
  // A spreadsheet has no comments, and "#3" is a likelier name than remark.
  const char second = line.size() > 1 ? line[1] : ' ';
  const auto is_named_row = [&] {
    return (separator_ != ' ' || (second >= '0' && second <= '9')) && !is_header() &&
           (picked_.empty() ? is_row() : fits());
  };
  if (!has(" \t#!,;", second) && !layout_.fields.empty() && split(line, is_named_row)) {
    line_ = lines_.number();
    reject(quote(line),
           " may be a comment or a row: put a space after the #, or the name in double quotes");
  }
  return true;
}

/// Passes over comments and empty rows.
bool TableReader::next_with_content(std::string_view& line) {
  gap_ = {};
  while (lines_.next(line)) {
    if (is_empty_row(line)) {
      const bool has_cells = !trim_blanks(line).empty() || (!merge_tabs_ && has(line, '\t'));
      gap_ = gap_.has_cells ? gap_ : Gap{lines_.number(), has_cells};
      if (next_early_ < early_.size()) {
        early_.back().set_apart = true;
      }
    } else if (!is_comment(line)) {
      return true;
    }
  }
  return false;
}

void TableReader::read_early_lines() {
  for (std::string_view line; early_.size() < most_early_lines && next_with_content(line);) {
    if (!early_.empty() || !line.starts_with("sep=") || line.size() != 5) {
      early_.push_back({std::string(line), lines_.number(), gap_, false, Role::other, ' ', {}});
      classify(early_.back());
    }
  }
}

void TableReader::classify(EarlyLine& line) {
  if (split(line.text, [&] { return is_header(); })) {
    line.role = Role::header;
  } else if (split(line.text, [&] { return is_row(); })) {
    line.role = Role::row;
  } else if (!split(line.text, [] { return true; })) {
    fields_.assign(1, "");
  }
  line.separator = separator_;
  line.cells.assign(fields_.begin(), fields_.end());
}

bool TableReader::is_header() const {
  if (layout_.fields.empty()) {
    return std::all_of(fields_.begin(), fields_.end(), is_wordy);
  }
  const auto known = std::count_if(fields_.begin(), fields_.end(), is_heading);
  const bool has_number = std::any_of(fields_.begin(), fields_.end(), parse_number);
  // "speaker test target" is a trial, and "speaker,test,target" a header.
  if (has_number || (layout_.is_row != nullptr && separator_ == ' ' && is_row())) {
    return false;
  }
  const bool is_wide =
      separator_ != ' ' && fields_.size() > std::max<std::size_t>(names_.size(), 2);
  return known >= 3 ||
         (known == 2 && (is_wide || (is_heading(fields_.front()) && is_heading(fields_.back()))));
}

bool TableReader::is_row() const {
  if (layout_.is_row != nullptr) {
    return layout_.is_row(fields_);
  }
  if (layout_.fields.empty()) {
    return !is_wordy(fields_.front());
  }
  for (std::size_t i = 0; i < names_.size() && fields_.size() >= names_.size(); ++i) {
    if (names_[i] == "start" && is_wordy(fields_[i])) {
      return false;
    }
  }
  return fits();
}

/// With no header below it, a title must not be mistakable for a row with a slip in it.
bool TableReader::is_title(std::size_t early) const {
  const EarlyLine& title = early_[early];
  if (title.role != Role::other || !title.set_apart || !is_wordy(title.cells.front())) {
    return false;
  }
  const auto resembles = [&](const EarlyLine& row) {
    const auto is_shared = [&](const std::string& cell) {
      return !parse_number(cell) && std::count(row.cells.begin(), row.cells.end(), cell) > 0;
    };
    return row.role == Role::row &&
           ((row.separator == title.separator && row.cells.size() == title.cells.size()) ||
            is_shared(title.cells.front()) || is_shared(title.cells.back()));
  };
  return std::none_of(early_.begin(), early_.end(), resembles);
}

void TableReader::pass_over_titles() {
  bool after_words = false;  // that could be a row, but for a header that is parted otherwise
  for (std::size_t i = 0; i < early_.size(); ++i) {
    const EarlyLine& line = early_[i];
    if (line.role == Role::header) {
      if (after_words && line.separator == ' ') {
        return;
      }
      header_ = line.cells;
      header_line_ = line.text;
      line_ = line.number;
      next_early_ = i + 1;
      if (!layout_.fields.empty()) {
        return;
      }
      const bool counts_columns = line.separator != ' ' && header_.size() > 1 && !line.set_apart;
      least_cells_ = counts_columns ? header_.size() : 0;
      most_cells_ = counts_columns ? header_.size() : SIZE_MAX;
    } else if (line.role == Role::row) {
      after_words = true;
      if (names_.empty() || line.separator != ' ') {
        return;
      }
    } else if (next_early_ == i && is_title(i)) {
      next_early_ = i + 1;
    } else if (layout_.fields.empty()) {
      return;
    }
  }
}

void TableReader::follow_header() {
  std::vector<std::size_t> columns;
  for (const std::string_view name : names_) {
    const std::optional<std::size_t> column = column_for(name, header_);
    if (!column || std::count(columns.begin(), columns.end(), *column) > 0) {
      return;
    }
    columns.push_back(*column);
  }
  const bool in_place = std::is_sorted(columns.begin(), columns.end()) &&
                        (columns.empty() || columns.back() + 1 == columns.size());
  if (!in_place || header_.size() > most_cells_) {
    pick(std::move(columns), header_.size(), layout_.fields);
  }
}

void TableReader::pick(std::vector<std::size_t> columns, std::size_t width, std::string names) {
  picked_ = std::move(columns);
  least_cells_ = *std::max_element(picked_.begin(), picked_.end()) + 1;
  most_cells_ = width;
  merge_tabs_ = merge_tabs_ && header_.size() <= picked_.size();  // other cells may be empty
  names_.clear();
  layout_.fields = std::move(names);
}

bool TableReader::take_line(std::string_view& line) {
  if (next_early_ < early_.size()) {
    line = early_[next_early_].text;
    gap_ = early_[next_early_].gap;
    line_ = early_[next_early_++].number;
    return true;
  }
  const bool found = next_with_content(line);
  line_ = found ? lines_.number() : line_;
  return found;
}

bool TableReader::next() {
  std::string_view line;
  do {  // the header comes again where files were joined
    if (!take_line(line)) {
      return false;
    }
  } while (line == header_line_);
  if (!split(line, [&] { return fits(); })) {
    if (std::count(line.begin(), line.end(), '"') % 2 != 0) {
      reject("a double quote is not closed");
    }
    const bool is_parted_otherwise =
        separators_.size() < 3 &&
        std::ranges::none_of(separators_, [&](char c) { return has_unquoted(line, c); });
    const bool may_be_title =
        line_ == early_.front().number && std::all_of(fields_.begin(), fields_.end(), is_wordy);
    reject("expected ", most_cells_ == SIZE_MAX ? least_cells_ : most_cells_, " fields",
           layout_.fields.empty() ? "" : " (" + layout_.fields + ")", " but got ",
           quote(trim_blanks(line)),
           may_be_title          ? "; if it is a title, start it with #"
           : is_parted_otherwise ? "; every row must have the separator of the first"
                                 : "");
  }
  // Where one field will do, any separator fits, so none is ruled out.
  if (fields_.size() > 1 && least_cells_ != 1) {
    separators_ = separator_ == ',' ? "," : separator_ == ';' ? ";" : "\t ";
  }
  if (layout_.fields.empty()) {
    least_cells_ = most_cells_ = fields_.size();
    // Rows of numbers are known by their places. In one column, an empty cell is a blank line.
    if (std::exchange(has_read_row_, true) && gap_.line > 0 &&
        (gap_.has_cells || (is_csv_ && fields_.size() == 1))) {
      line_ = gap_.line;
      reject("the row's cells are empty: delete it, or write NaN in them");
    }
  }
  if (!picked_.empty() && fields_.size() >= least_cells_) {
    cells_.swap(fields_);
    fields_.clear();
    for (const std::size_t column : picked_) {
      fields_.push_back(cells_[column]);
    }
  }
  for (std::string_view& field : fields_) {
    field.remove_prefix(is_csv_ && field.starts_with('\'') && is_formula(field) ? 1 : 0);
  }
  return true;
}

double TableReader::number(std::size_t field) {
  const std::string_view word = fields_[field];
  std::optional<double> value = parse_number(word);
  if (!value) {
    constexpr std::string_view minus_sign = "\xE2\x88\x92";
    std::string plain(trim_blanks(word));
    if (plain.starts_with(minus_sign)) {
      plain.replace(0, minus_sign.size(), "-");
    }
    if (separator_ == ';') {  // where semicolons part the fields, commas are decimal
      std::replace(plain.begin(), plain.end(), ',', '.');
    }
    value = parse_number(plain);
  }
  if (!value) {
    reject(word.empty() ? "a cell is empty"
                        : "expected a number such as -1.25 but got " + quote(word));
  }
  if (separator_ == ';') {
    const char mark = has(word, ',') ? ',' : has(word, '.') ? '.' : decimal_mark_;
    if (const char before = std::exchange(decimal_mark_, mark); before != 0 && before != mark) {
      reject(quote(word), " is ambiguous, as the numbers have both points and commas: save them ",
             "without thousands separators");
    }
  }
  return *value;
}

}  // namespace mess::io
