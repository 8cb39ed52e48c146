// Who is who in some lists of trials.
//
// A test is of the speaker of its target trials, and models that share a target test are of one
// speaker. Any other test is of the speaker that its notes name, or else of one of its own. Where
// models are named by the paths of recordings, their folders are the speakers.
#pragma once

#include "det/trials/trials.h"

namespace mess::det {

struct Speakers {
  /// `of_models` names the speakers of some models.
  explicit Speakers(const std::vector<Trials>& lists, const std::optional<Lookup>& of_models = {});

  /// A speaker's number, by list and then by the number of the model or test.
  std::vector<std::vector<Index>> of_model;
  std::vector<std::vector<Index>> of_test;
  NameList names;  ///< empty for a speaker who is known only by one test
  Index enrolled;  ///< those who have a model come first
};

}  // namespace mess::det
