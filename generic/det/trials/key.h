// A trial list: which model meets which test, and whether they are the same speaker.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/description.h"
#include "det/trials/names.h"
#include "io/files/file.h"
#include "memory/array.h"

namespace mess::det {

/// One for each trial.
using Scores = Array<double>;

/// Has both kinds of trial, and none twice. Names and trials are sorted, so the order of a file's
/// lines changes nothing. Copies are cheap.
class Key {
 public:
  static constexpr Kind kind{"key", "trial list"};

  struct Trial {
    Pair pair;
    std::uint32_t line;
    bool target;
  };

  struct Content {
    std::string source;  ///< for messages
    Names models;
    Names tests;
    Array<Trial> trials;
    Index unscored = 0;  ///< further trials, which the file says to leave out
  };

  explicit Key(Content content);
  explicit Key(const Record& record);

  const Content& operator*() const { return *content_; }
  const Content* operator->() const { return content_.get(); }

  Index bytes() const { return std::ssize(content_->trials) * Index{sizeof(Trial)}; }
  Facts facts() const;
  Record record() const;

 private:
  std::shared_ptr<const Content> content_;
};

struct KeyOptions {
  std::optional<NameList> models;  ///< if given, any other model is an error
  std::optional<NameList> tests;
};

/// Reads any layout of "det/trials/trial_file.h" that has labels.
Key read_key(const io::Path& path, const KeyOptions& options);

struct PairingOptions {
  Index cohort = 100;
};

/// Sets each test, spoken by the model named in `speakers`, against every model of that speaker's
/// cohort. The models are dealt in turn into as few cohorts of at most that size as will hold them.
Key pair_up(const NameList& models, const NameList& tests, const NameList& speakers,
            const PairingOptions& options);

/// Where names are paths: how many folders lie above the speakers'. It is the fewest that leave the
/// two paths of nearly every nontarget trial in different folders.
Index folders_above_speakers(const Key& key);

/// Models, and the tests that meet just those. Names are sorted.
using Groups = std::vector<std::pair<NameList, NameList>>;

Groups group_tests(const std::vector<Key>& keys);
/// The lists need be neither sorted nor labelled.
Groups group_lists(const std::vector<const Key::Content*>& lists);

/// Fails, naming both lines, if a trial comes twice; otherwise gives the trials in order of the
/// numbers of their names.
Array<Key::Trial> sorted_trials(const Key::Content& list);

}  // namespace mess::det
