// Scores by model and test, gathered as they come or read from a file.
#pragma once

#include <vector>

#include "det/key.h"

namespace mess::det {

class Sheet {
 public:
  static constexpr Kind kind{"sheet", "score sheet"};

  Sheet() = default;
  /// Reads lines of "model test score". A trial may repeat only with the same score.
  explicit Sheet(const io::Path& path);
  explicit Sheet(const Record& record);

  /// Adds a row of scores for each test, one for each model.
  void add(const NameList& models, const NameList& tests,
           const std::vector<std::vector<double>>& scores);
  Sheet& operator+=(const Sheet& other);

  /// The score of each of the key's trials, in its order; a missing one is an error.
  std::vector<double> scores_for(const Key& key) const;

  /// Writes "model test score" lines, sorted by name.
  void write(const io::Path& path) const;

  Index bytes() const { return std::ssize(entries_) * Index{sizeof(Entry)}; }
  Facts facts() const;
  Record record() const;

 private:
  struct Entry {
    Pair pair;
    double score;
    Index line;  ///< in the file, or 0
  };

  /// The entries without repeats, in the order of these other numbers for their names. A name that
  /// maps to `unwanted` is left out.
  std::vector<Entry> ordered_by(const std::vector<std::uint32_t>& models,
                                const std::vector<std::uint32_t>& tests) const;
  static constexpr std::uint32_t unwanted = UINT32_MAX;

  std::string source_ = "the score sheet";
  Names models_;
  Names tests_;
  std::vector<Entry> entries_;
};

}  // namespace mess::det
