// Trials by condition, such as sex, handset or duration.
#pragma once

#include "det/trials/trials.h"

namespace mess::det {

struct Selection {
  std::optional<NameList> models;
  std::optional<NameList> tests;
};

/// The trials whose model and test are among those given.
Trials select(const Trials& trials, const Selection& selection);

struct Conditions {
  std::optional<Lookup> models;  ///< each model's condition
  std::optional<Lookup> tests;
};

/// The trials of each condition. With both lookups, a condition is named "model's/test's".
std::map<std::string, Trials> split(const Trials& trials, const Conditions& conditions);

/// The trials at these places, with the names that they use. `source` is for messages.
using Places = Array<std::size_t>;
Trials subset(const Key& key, const Scores& given, const Places& places, const std::string& source);

}  // namespace mess::det
