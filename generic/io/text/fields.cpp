#include "io/text/fields.h"

#include <algorithm>
#include <charconv>

#include "base/error.h"

namespace mess::io {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// The place of the quote that ends the word which the line's first character opens, or 0.
std::size_t closing_quote(std::string_view line, char separator) {
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (line[i] == line[0] &&
        (i + 1 == line.size() || is_blank(line[i + 1]) || line[i + 1] == separator)) {
      return i;
    }
  }
  return 0;
}

}  // namespace

std::string_view trim_blanks(std::string_view word) {
  while (!word.empty() && is_blank(word.front())) {
    word.remove_prefix(1);
  }
  while (!word.empty() && is_blank(word.back())) {
    word.remove_suffix(1);
  }
  return word;
}

std::optional<double> parse_number(std::string_view word) {
  word.remove_prefix(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
  double value = 0;
  const auto [end, status] = std::from_chars(word.data(), word.data() + word.size(), value);
  return status == std::errc() && end == word.data() + word.size() ? std::optional(value)
                                                                   : std::nullopt;
}

bool Splitter::split(std::string_view line, Rule rule, Fields& fields) {
  fields.clear();
  if (!unquoted_.empty()) {
    unquoted_.clear();
  }
  const bool tabs_are_blank = rule.separator != '\t' || rule.merge_tabs;
  const bool any_blank = rule.separator == ' ' && line.find('\t') != std::string_view::npos;
  const auto skip_blanks = [&] {
    while (line.starts_with(' ') || (tabs_are_blank && line.starts_with('\t'))) {
      line.remove_prefix(1);
    }
  };
  for (skip_blanks(); !line.empty(); skip_blanks()) {
    // The quotes in a command of wav.scp are the shell's.
    const bool is_command = fields.size() + 1 == rule.last_field && line.ends_with('|');
    if (rule.quoting == Quoting::htk && is_blank(rule.separator)) {
      take_htk_word(line, fields);
    } else if (line.front() == '"' && !is_command &&
               (rule.quoting == Quoting::strict || closing_quote(line, rule.separator) > 0)) {
      if (!take_quoted(line, fields)) {
        return false;
      }
      skip_blanks();
    } else {
      const std::size_t end = fields.size() + 1 == rule.last_field ? line.size()
                              : any_blank                          ? line.find_first_of(" \t")
                                                                   : line.find(rule.separator);
      fields.push_back(trim_blanks(line.substr(0, end)));
      line.remove_prefix(std::min(end, line.size()));
    }
    line.remove_prefix(line.starts_with(rule.separator) ? 1 : 0);
  }
  while (fields.size() > 1 && fields.back().empty()) {
    fields.pop_back();
  }
  return true;
}

bool Splitter::take_quoted(std::string_view& line, Fields& fields) {
  std::string& field = unquoted_.emplace_back();
  while (line.starts_with('"')) {
    const std::size_t close = line.find('"', 1);
    if (close == std::string_view::npos) {
      return false;
    }
    field += line.substr(1, close - 1);
    line.remove_prefix(close + 1);
    field += line.starts_with('"') ? "\"" : "";
  }
  fields.emplace_back(field);
  return true;
}

void Splitter::take_htk_word(std::string_view& line, Fields& fields) {
  const char quote =
      (line[0] == '"' || line[0] == '\'') && closing_quote(line, ' ') > 0 ? line[0] : '\0';
  std::string& word = unquoted_.emplace_back();
  std::size_t i = quote != 0 ? 1 : 0;
  for (; i < line.size() && (quote != 0 ? line[i] != quote : !is_blank(line[i])); ++i) {
    const std::string_view digits = line.substr(i + 1, 3);
    unsigned char byte = 0;
    if (line[i] != '\\' || digits.empty() || (quote == 0 && is_blank(digits[0]))) {
      word += line[i];
    } else if (digits.size() == 3 &&
               std::from_chars(digits.begin(), digits.end(), byte, 8).ptr == digits.end()) {
      word += static_cast<char>(byte);
      i += 3;
    } else {
      word += line[++i];
    }
  }
  line.remove_prefix(std::min(i + (quote != 0 ? 1 : 0), line.size()));
  fields.emplace_back(word);
}

bool is_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("' \t");
  return first != std::string_view::npos && cell.substr(first, 1).find_first_of("=+-@") == 0;
}

std::string as_field(std::string_view name, char separator) {
  std::string guarded = separator == ',' && is_formula(name) ? "'" : "";
  guarded += name;
  if (!name.empty() && !name.starts_with('#') && trim_blanks(name) == name &&
      name.find_first_of(separator == ',' ? "\t,;\"\r\n" : " \t,;\"\r\n") ==
          std::string_view::npos) {
    return guarded;
  }
  std::string field = "\"";
  for (const char c : guarded) {
    require(c != '\r' && c != '\n', Fault::value, "the name ", quote(name), " holds a line break");
    field.append(c == '"' ? 2 : 1, c);
  }
  return field + '"';
}

}  // namespace mess::io
