#include "det/trials/conditions.h"

namespace mess::det {
namespace {

std::vector<bool> wanted(const Names& names, const std::optional<NameList>& chosen) {
  std::vector<bool> marks(names.size(), !chosen);
  for (const std::string& name : chosen.value_or(NameList())) {
    if (const auto number = names.find(name)) {
      marks[*number] = true;
    }
  }
  return marks;
}

NameList conditions_of(const Names& names, const std::optional<Lookup>& lookup, const char* what) {
  NameList conditions(names.size());
  for (std::uint32_t n = 0; lookup && n < conditions.size(); ++n) {
    const auto found = lookup->find(names[n]);
    if (found == lookup->end()) {
      fail(Fault::value, "no condition is given for the ", what, " ", quote(names[n]));
    }
    conditions[n] = found->second;
  }
  return conditions;
}

}  // namespace

Trials subset(const Key& key, const Scores& given, const Places& places,
              const std::string& source) {
  const Key::Content& all = *key;
  Key::Content part{source, {}, {}, {}};
  const auto renumbering = [](const Names& from, Names& to) {
    return [&, numbers = std::vector(from.size(), absent)](std::uint32_t n) mutable {
      return numbers[n] == absent ? numbers[n] = to.add(from[n]) : numbers[n];
    };
  };
  auto model = renumbering(all.models, part.models);
  auto test = renumbering(all.tests, part.tests);
  Scores scores;
  scores.reserve(places.size());
  part.trials.reserve(places.size());
  for (const std::size_t i : places) {
    const Key::Trial& trial = all.trials[i];
    part.trials.push_back(
        {{model(trial.pair.model), test(trial.pair.test)}, trial.line, trial.target});
    scores.push_back(given[i]);
  }
  return {Key(std::move(part)), std::move(scores)};
}

Trials select(const Trials& trials, const Selection& selection) {
  const Key& key = trials.key();
  const std::vector<bool> models = wanted(key->models, selection.models);
  const std::vector<bool> tests = wanted(key->tests, selection.tests);
  Places places;
  for (std::size_t i = 0; i < key->trials.size(); ++i) {
    if (models[key->trials[i].pair.model] && tests[key->trials[i].pair.test]) {
      places.push_back(i);
    }
  }
  return subset(key, trials.scores(), places, "the selection").with_notes_of(trials);
}

std::map<std::string, Trials> split(const Trials& trials, const Conditions& conditions) {
  require(conditions.models || conditions.tests, Fault::args,
          "give the conditions with -models or -tests");
  const Key& key = trials.key();
  const NameList models = conditions_of(key->models, conditions.models, "model");
  const NameList tests = conditions_of(key->tests, conditions.tests, "test");
  const char* joint = conditions.models && conditions.tests ? "/" : "";
  std::map<std::string, Places> places;
  for (std::size_t i = 0; i < key->trials.size(); ++i) {
    places[models[key->trials[i].pair.model] + joint + tests[key->trials[i].pair.test]].push_back(
        i);
  }
  std::map<std::string, Trials> parts;
  for (const auto& [name, members] : places) {
    parts.emplace(name, subset(key, trials.scores(), members, "the condition " + quote(name))
                            .with_notes_of(trials));
  }
  return parts;
}

}  // namespace mess::det
