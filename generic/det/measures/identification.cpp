#include "det/measures/identification.h"

#include <algorithm>

namespace mess::det {
namespace {

struct Decision {
  std::uint32_t truth;
  std::uint32_t chosen;
};

std::vector<Decision> decide(const Trials& trials) {
  const Key& key = trials.key();
  const Scores& scores = trials.scores();
  // For each test, its best target trial and its best impostor trial.
  std::vector<std::optional<std::size_t>> targets(key->tests.size());
  std::vector<std::optional<std::size_t>> impostors(key->tests.size());
  for (std::size_t i = 0; i < scores.size(); ++i) {
    auto& best = (key->trials[i].target ? targets : impostors)[key->trials[i].pair.test];
    best = best && scores[*best] >= scores[i] ? *best : i;
  }
  std::vector<Decision> decisions;
  for (std::size_t test = 0; test < targets.size(); ++test) {
    if (const auto own = targets[test]) {
      const auto rival = impostors[test];
      const std::size_t winner = rival && scores[*rival] >= scores[*own] ? *rival : *own;
      decisions.push_back({key->trials[*own].pair.model, key->trials[winner].pair.model});
    }
  }
  return decisions;
}

}  // namespace

std::map<std::string, NameList> target_tests(const Trials& trials) {
  const Key& key = trials.key();
  std::map<std::string, NameList> tests;
  for (const Key::Trial& trial : key->trials) {
    if (trial.target) {
      tests[key->models[trial.pair.model]].push_back(key->tests[trial.pair.test]);
    }
  }
  return tests;
}

double identification_error(const Trials& trials) {
  const std::vector<Decision> decisions = decide(trials);
  const auto wrong = std::count_if(decisions.begin(), decisions.end(),
                                   [](const Decision& d) { return d.truth != d.chosen; });
  return static_cast<double>(wrong) / static_cast<double>(decisions.size());
}

std::pair<NameList, Matrix> confusion(const Trials& trials) {
  const Names& models = trials.key()->models;
  Matrix counts = Matrix::filled(models.size(), models.size(), 0);
  for (const Decision& decision : decide(trials)) {
    ++counts.writable_row<double>(decision.truth)[decision.chosen];
  }
  return {models.all(), counts};
}

}  // namespace mess::det
