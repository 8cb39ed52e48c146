#include "io/corpus/wav_scp.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace mess::io {
namespace {

using ShellWords = std::vector<std::string>;

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// The words as a shell would part them, or none if it would do more than that. The program's own
/// path does not matter, so that may hold variables.
ShellWords shell_words(std::string_view line) {
  ShellWords words;
  char quoting = 0;
  bool in_word = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (quoting == 0 && is_one_of(c, " \t")) {
      in_word = false;
      continue;
    }
    const bool starts_word = !std::exchange(in_word, true);
    words.resize(words.size() + (starts_word ? 1 : 0));
    const bool is_special = (quoting == 0 && is_one_of(c, "|&;<>()\n")) ||
                            (quoting == 0 && starts_word && c == '#') ||
                            (quoting != '\'' && c == '`');
    const bool expands = (quoting == 0 && is_one_of(c, "*?[{")) || (quoting != '\'' && c == '$') ||
                         (quoting == 0 && starts_word && c == '~' && line.substr(i, 2) != "~/");
    if (is_special || (expands && words.size() > 1)) {
      return {};
    }
    if (quoting == 0 ? is_one_of(c, "'\"") : c == quoting) {
      quoting = quoting == 0 ? c : '\0';
    } else if (c == '\\' && quoting != '\'' && i + 1 < line.size() &&
               (quoting == 0 || is_one_of(line[i + 1], "\"\\$`"))) {
      words.back() += line[++i];
    } else {
      words.back() += c;
    }
  }
  return quoting == 0 ? words : ShellWords();
}

/// Leaves `to` as it is if the word is empty.
bool read_time(std::string_view word, std::optional<double>& to) {
  if (word.empty()) {
    return true;
  }
  const char* end = word.data() + word.size();
  return std::from_chars(word.data(), end, to.emplace(-1)).ptr == end && *to >= 0 && *to < 1e12;
}

bool take_sph2pipe_option(char letter, std::string_view value, Source& source) {
  if (letter == 'c') {
    source.channel = ChannelChoice{false, value == "1" ? 1 : 2, true};
    return value == "1" || value == "2";
  }
  if (letter == 'f') {
    return value == "wav" || value == "rif" || value == "sph" || value == "au" || value == "aif";
  }
  const std::size_t colon = value.find(':');
  std::optional<double> from;
  const bool is_range = colon != std::string_view::npos &&
                        read_time(value.substr(0, colon), from) &&
                        read_time(value.substr(colon + 1), source.to);
  source.from = from.value_or(0);
  source.to = source.to == 0 ? std::nullopt : source.to;  // to sph2pipe, 0 is the end
  return is_range;
}

std::optional<Source> understood(const ShellWords& words) {
  const std::string program = words.empty() ? "" : words[0].substr(words[0].rfind('/') + 1);
  Source source;
  std::string letters;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (!word.starts_with('-') && source.name.empty() && !word.empty()) {
      source.name = word;
    } else if (word.size() < 2 || word[0] != '-') {
      return std::nullopt;
    } else if (program == "sph2pipe" && is_one_of(word[1], "cft")) {
      const bool is_apart = word.size() == 2 && i + 1 < words.size();
      if (!take_sph2pipe_option(word[1], is_apart ? words[++i] : word.substr(2), source)) {
        return std::nullopt;
      }
    } else {
      letters += word == "--stdout"                                 ? "c"
                 : word == "--decode"                               ? "d"
                 : word == "--silent" || word == "--totally-silent" ? "s"
                                                                    : word.substr(1);
    }
  }
  const auto only = [&](const char* allowed) {
    return letters.find_first_not_of(allowed) == std::string::npos;
  };
  const bool passes_samples =
      (program == "sph2pipe" && only("p")) || (program == "cat" && only("")) ||
      (program == "flac" && only("cdsf") && is_one_of('c', letters) && is_one_of('d', letters));
  return passes_samples && !source.name.empty() ? std::optional(source) : std::nullopt;
}

}  // namespace

Source source_of_entry(std::string_view entry) {
  Source source;
  source.is_command = entry.ends_with('|');
  if (!source.is_command) {
    source.name = entry;
    return source;
  }
  entry.remove_suffix(1);
  source.name = entry.substr(0, entry.find_last_not_of(" \t") + 1);
  return understood(shell_words(entry)).value_or(source);
}

}  // namespace mess::io
