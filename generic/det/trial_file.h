// Lists of trials in the layouts of Kaldi, VoxCeleb and NIST. The header tells the layout, or else
// the first row.
#pragma once

#include <cstdint>

#include "io/table.h"

namespace mess::det {

/// What a list must give besides models and tests: labels, scores or nothing.
enum class Listing { key, scores, index };

class TrialFile {
 public:
  TrialFile(const io::Path& path, Listing listing);

  bool next();

  std::uint32_t line() const { return static_cast<std::uint32_t>(table_.line()); }
  std::string_view model() const { return table_.fields()[0]; }
  /// With its channel, if the list has one: see "det/sides.h".
  std::string_view test() const { return channel_ > 0 ? side_ : table_.fields()[1]; }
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

  io::TableReader table_;
  Listing listing_;
  bool has_value_ = false;   ///< the third field: the label, the score or the sex
  std::size_t channel_ = 0;  ///< its field, if any
  std::string side_;
};

}  // namespace mess::det
