#include "io/fields.h"

#include <algorithm>
#include <charconv>

#include "base/error.h"

namespace mess::io {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }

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
    if (line.front() == '"' && !is_command) {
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

bool is_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("' \t");
  return first != std::string_view::npos && cell.substr(first, 1).find_first_of("=+-@") == 0;
}

std::string as_field(std::string_view name, char separator) {
  std::string guarded = separator == ',' && is_formula(name) ? "'" : "";
  guarded += name;
  if (!name.empty() && !name.starts_with('#') &&
      name.find_first_of(" \t,;\"\r\n") == std::string_view::npos) {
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
