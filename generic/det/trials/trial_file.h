// Lists of trials in the layouts of Kaldi, VoxCeleb and NIST. The header tells the layout, or else
// the first row.
#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "io/text/table.h"

namespace mess::det {

/// What a list must give besides models and tests: labels, scores or nothing. Labelled scores have
/// both, and need no names.
enum class Listing { key, scores, index, labelled };

class TrialFile {
 public:
  TrialFile(const io::Path& path, Listing listing);

  /// Passes over the trials that a key marks as not to be scored, and counts them.
  bool next();
  Index unscored() const { return unscored_; }

  bool has_names() const { return has('m') && has('t'); }
  /// What a header calls the model, the test and the channel, by the letters m, t and c.
  const std::map<char, std::string>& headings() const { return headings_; }

  std::uint32_t line() const { return static_cast<std::uint32_t>(table_.line()); }
  std::string_view model() const { return field('m'); }
  /// With its channel, if the list has one: see "det/trials/test_channels.h".
  std::string_view test() const { return has('c') ? side_ : field('t'); }
  bool is_target() const;
  double score();
  /// Of an index's model: m, f, or 0 if the list has none.
  char sex() const;

  template <class... Parts>
  [[noreturn]] void reject(const Parts&... parts) const {
    table_.reject(parts...);
  }

 private:
  std::string layout_of_header() const;
  bool has(char column) const { return places_[column - 'a'] > 0; }
  std::size_t place(char column) const { return places_[column - 'a'] - 1; }
  std::string_view field(char column) const { return table_.fields()[place(column)]; }

  io::TableReader table_;
  Listing listing_;
  std::array<std::size_t, 26> places_{};  ///< of each column's letter among the fields, from 1
  std::map<char, std::string> headings_;
  Index unscored_ = 0;
  std::string side_;
};

}  // namespace mess::det
