// Scores by model and test, gathered as they come or read from a file.
#pragma once

#include <functional>
#include <vector>

#include "det/trials/key.h"

namespace mess::det {

class PairOrder;

class Sheet {
 public:
  static constexpr Kind kind{"sheet", "score sheet"};

  Sheet() = default;
  /// Reads any layout of "det/trials/trial_file.h" that has scores. A trial may repeat only with
  /// the same score.
  explicit Sheet(const io::Path& path);
  explicit Sheet(const Record& record);

  /// Adds a row of scores for each test, one for each model.
  void add(const NameList& models, const NameList& tests,
           const std::vector<std::vector<double>>& scores);
  void add(std::string_view model, std::string_view test, double score, Index line) {
    entries_.push_back({{models_.add(model), tests_.add(test)}, score, line});
  }
  Sheet& operator+=(const Sheet& other);

  /// The score of each of the key's trials, in its order; a missing one is an error.
  Scores scores_for(const Key& key) const { return scores_for(*key); }
  /// Or else it is NaN.
  Scores scores_for(const Key::Content& list, bool may_lack = false) const;

  /// Calls use(pair, score) once for each trial, sorted by name.
  void visit_sorted(const std::function<void(Pair, double)>& use) const;

  const Names& models() const { return models_; }
  const Names& tests() const { return tests_; }
  Index size() const { return std::ssize(entries_); }
  Index bytes() const { return std::ssize(entries_) * Index{sizeof(Entry)}; }
  Facts facts() const;
  Record record() const;

 private:
  struct Entry {
    Pair pair;
    double score;
    Index line;  ///< in the file, or 0
  };

  /// The entries in the order of these other numbers for their names. A name that maps to `absent`
  /// is left out.
  PairOrder ordered_by(const std::vector<std::uint32_t>& models,
                       const std::vector<std::uint32_t>& tests) const;

  std::string source_ = "the score sheet";
  Names models_;
  Names tests_;
  Array<Entry> entries_;
};

}  // namespace mess::det
