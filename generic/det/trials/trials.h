// Scored trials, ready to be evaluated.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "data/matrix.h"
#include "det/trials/key.h"

namespace mess::det {

using Lookup = std::map<std::string, std::string>;

/// What is known of some tests, by their names.
struct TestNotes {
  Lookup speakers;
  std::map<std::string, double> seconds;
};

/// Has both kinds of trial, and no NaN. Copies are cheap.
class Trials {
 public:
  static constexpr Kind kind{"det", "set of scored trials"};

  /// From the elements of two matrices of any shape.
  Trials(const Matrix& targets, const Matrix& impostors);
  /// From a score for each of the key's trials, in its order.
  Trials(const Key& key, Scores scores);
  explicit Trials(const Record& record);

  /// In rising order.
  const Scores& targets() const { return content_->targets; }
  const Scores& impostors() const { return content_->impostors; }

  /// In the order of the key, or else as given with the targets first.
  const Scores& scores() const { return content_->scores; }
  bool is_target(std::size_t trial) const;

  /// The same trials with other scores, in the order of `scores`.
  Trials with_scores(Scores scores) const;

  const TestNotes& notes() const { return *notes_; }
  Trials with_notes(TestNotes notes) const;
  Trials with_notes_of(const Trials& other) const;

  /// Fails if the trials were made from matrices, and so have no names.
  const Key& key() const;
  /// Fails unless the two hold the same trials, so that their scores pair up.
  void require_same_trials(const Trials& other) const;

  Index bytes() const { return 2 * std::ssize(scores()) * Index{sizeof(double)}; }
  Facts facts() const {
    return {{"targets", std::ssize(targets())}, {"impostors", std::ssize(impostors())}};
  }
  Record record() const;

 private:
  struct Content {
    std::optional<Key> key;
    Scores scores;
    Scores targets;
    Scores impostors;
  };

  static Trials restored(const Record& record);
  void adopt(Content content);

  std::shared_ptr<const Content> content_;
  std::shared_ptr<const TestNotes> notes_ = std::make_shared<TestNotes>();
};

}  // namespace mess::det
