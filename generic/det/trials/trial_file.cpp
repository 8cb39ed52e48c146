// A layout has a letter for each column: m model, t test, c channel, s sex, l label, w label in
// words, n score, d decision and x anything. A final * allows more columns.
#include "det/trials/trial_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "io/text/headings.h"

namespace mess::det {
namespace {

/// The first that fits is taken.
const std::vector<std::string_view>& layouts_for(Listing listing) {
  static const std::map<Listing, std::vector<std::string_view>> layouts{
      {Listing::key, {"mtl", "lmt", "mstcl*", "mtcl*", "mstl", "mtnw*", "mtw*", "mtln", "mtnl"}},
      {Listing::labelled, {"mtnw*", "mtwn", "mtln", "mtnl", "nw", "wn", "ln", "nl"}},
      {Listing::scores,
       {"mtn", "nmt", "mtcn", "mtnw*", "mtln", "mtnl", "xxxsmtcdn", "xxsmtcdn", "xxxsmtdn"}},
      {Listing::index, {"mt", "mtw", "mstc*", "mtc*", "mst", "mtl", "lmt", "mstl", "mtw*"}}};
  return layouts.at(listing);
}

/// Compares in any letter case, with words in lower case.
bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(), [&](std::string_view known) {
    return std::equal(word.begin(), word.end(), known.begin(), known.end(), [](char a, char b) {
      return a == b || (a >= 'A' && a <= 'Z' && a - 'A' + 'a' == b);
    });
  });
}

std::optional<bool> parse_label(std::string_view word) {
  if (is_among(word, {"nontarget", "0", "non-target", "non_target", "impostor", "imposter", "imp",
                      "false", "0.0"})) {
    return false;
  }
  return is_among(word, {"target", "1", "tgt", "true", "1.0"}) ? std::optional(true) : std::nullopt;
}

bool is_sex(std::string_view word) { return is_among(word, {"m", "f", "male", "female"}); }

/// Also with a decimal comma or a typographic minus, which the reader will judge.
bool is_numeral(std::string_view word) {
  return io::parse_number(word) ||
         (word.find_first_not_of("0123456789.,eE+-\xE2\x88\x92") == std::string_view::npos &&
          word.find_first_of(",\xE2") != std::string_view::npos);
}

bool fits_column(char column, std::string_view cell) {
  switch (column) {
    case 'c': return is_among(cell, {"a", "b"});
    case 's': return is_sex(cell);
    case 'l': return parse_label(cell).has_value();
    case 'w': return parse_label(cell) && !is_numeral(cell);
    case 'n': return is_numeral(cell);
    case 'd': return is_among(cell, {"t", "f", "true", "false"});
    default: return !cell.empty();
  }
}

bool fits_layout(std::string_view layout, const io::Fields& row) {
  const bool open = layout.ends_with('*');
  layout.remove_suffix(open ? 1 : 0);
  return (open ? row.size() >= layout.size() : row.size() == layout.size()) &&
         std::equal(layout.begin(), layout.end(), row.begin(), fits_column);
}

std::string_view layout_of_row(Listing listing, const io::Fields& row) {
  const auto& layouts = layouts_for(listing);
  const auto found = std::find_if(layouts.begin(), layouts.end(), [&](std::string_view layout) {
    return fits_layout(layout, row);
  });
  if (found == layouts.end()) {
    return "";
  }
  // Where the names are numbers too, the score is the one that is not whole.
  const auto is_whole = [](std::string_view cell) {
    return cell.find_first_not_of("0123456789") == std::string_view::npos;
  };
  return *found == "mtn" && is_numeral(row[0]) && !is_whole(row[0]) && is_whole(row[2]) ? "nmt"
                                                                                        : *found;
}

template <Listing Which>
bool is_trial_row(const io::Fields& row) {
  return !layout_of_row(Which, row).empty();
}

io::TableLayout trial_table(Listing listing) {
  return {.fields = "model test",
          .is_row = listing == Listing::key      ? is_trial_row<Listing::key>
                    : listing == Listing::scores ? is_trial_row<Listing::scores>
                    : listing == Listing::index  ? is_trial_row<Listing::index>
                                                 : is_trial_row<Listing::labelled>};
}

const std::map<char, std::string_view>& column_names() {
  static const std::map<char, std::string_view> names{
      {'m', "model"}, {'t', "test"},     {'c', "channel"}, {'s', "sex"}, {'l', "label"},
      {'n', "score"}, {'d', "decision"}, {'x', "other"},   {'*', "..."}};
  return names;
}

/// The letters of the columns that a listing must have.
std::string_view needed_columns(Listing listing) {
  constexpr std::array letters{"mtl", "mtn", "mt", "ln"};
  return letters.at(static_cast<std::size_t>(listing));
}

/// Those, and the ones that it may have.
std::string_view wanted_columns(Listing listing) {
  constexpr std::array letters{"mtcl", "mtcn", "mtcs", "mtcln"};
  return letters.at(static_cast<std::size_t>(listing));
}

/// The keys of SRE10 say in a fifth column whether a trial is scored, and then give nine
/// conditions. Those of other years have only conditions there.
bool says_if_scored(std::string_view layout, const io::Fields& row) {
  const auto is_flag = [](std::string_view cell) { return is_among(cell, {"y", "n"}); };
  if (!layout.starts_with("mtcl") || row.size() < 5) {
    return false;
  }
  const auto flags = std::find_if_not(row.begin() + 4, row.end(), is_flag) - (row.begin() + 4);
  return flags == 1 || flags == 10;
}

}  // namespace

std::string TrialFile::layout_of_header() const {
  std::string layout(table_.header().size(), 'x');
  const std::string_view needed = needed_columns(listing_);
  for (const char letter : wanted_columns(listing_)) {
    const std::optional<std::size_t> column =
        io::column_for(column_names().at(letter), table_.header());
    if (column) {
      layout[*column] = letter;
    } else if (needed.find(letter) != std::string_view::npos) {
      return "";
    }
  }
  return layout;
}

TrialFile::TrialFile(const io::Path& path, Listing listing)
    : table_(path, trial_table(listing)), listing_(listing) {
  std::string layout = layout_of_header();
  for (std::size_t column = 0; column < layout.size(); ++column) {
    if (std::string_view("mtc").find(layout[column]) != std::string_view::npos) {
      headings_.emplace(layout[column], table_.header()[column]);
    }
  }
  layout = layout.empty() ? layout_of_row(listing, table_.fields()) : layout;
  require(!layout.empty() || listing != Listing::labelled, Fault::format, quote(path.native()),
          " has no labels beside its scores, as in \"2.5 target\": name its trial list after it");
  layout = layout.empty() ? layouts_for(listing).front() : layout;  // to tell what is wrong
  const std::optional<std::size_t> side = io::column_for("channel", table_.header());
  if (side && layout.find('c') != *side) {
    reject("the header names a channel, but not all of the other columns that go with it");
  }
  std::ranges::replace(layout, 'w', 'l');
  std::string names;
  for (const char letter : layout) {
    names.append(names.empty() ? "" : " ").append(column_names().at(letter));
  }
  const std::size_t width = layout.ends_with('*') ? SIZE_MAX : layout.size();
  std::vector<std::size_t> columns;
  const auto take = [&](char letter, std::size_t column) {
    if (column != std::string::npos) {
      places_.at(letter - 'a') = columns.size() + 1;
      columns.push_back(column);
    }
  };
  for (const char letter : wanted_columns(listing)) {
    take(letter, layout.find(letter));
  }
  take('y',
       listing == Listing::key && says_if_scored(layout, table_.fields()) ? 4 : std::string::npos);
  table_.pick(std::move(columns), width, names);
}

bool TrialFile::next() {
  while (table_.next()) {
    if (has('c')) {
      const bool is_first = is_among(field('c'), {"a", "1"});
      if (!is_first && !is_among(field('c'), {"b", "2"})) {
        reject("expected the channel a or b but got ", quote(field('c')));
      }
      side_.assign(field('t')).append(is_first ? ":a" : ":b");
    }
    if (!has('y') || !is_among(field('y'), {"n"})) {
      return true;
    }
    ++unscored_;
  }
  return false;
}

bool TrialFile::is_target() const {
  const std::optional<bool> label = parse_label(field('l'));
  if (!label) {
    reject("expected target or nontarget but got ", quote(field('l')));
  }
  return *label;
}

double TrialFile::score() {
  const double score = table_.number(place('n'));
  if (std::isnan(score)) {
    reject("the score is NaN");
  }
  return score;
}

char TrialFile::sex() const {
  if (!has('s')) {
    return 0;
  }
  const std::string_view word = field('s');
  if (!is_sex(word)) {
    reject("expected the sex m or f but got ", quote(word));
  }
  return is_among(word, {"m", "male"}) ? 'm' : 'f';
}

}  // namespace mess::det
