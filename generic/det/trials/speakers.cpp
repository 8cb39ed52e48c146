#include "det/trials/speakers.h"

#include <numeric>

namespace mess::det {
namespace {

const std::string& found_or(const Lookup& lookup, const std::string& key,
                            const std::string& usual) {
  const auto found = lookup.find(key);
  return found == lookup.end() || found->second.empty() ? usual : found->second;
}

/// Sets of models, each of which is known by its first.
class ModelSets {
 public:
  explicit ModelSets(Index count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  Index first(Index model) {
    while (parents_[model] != model) {
      model = parents_[model] = parents_[parents_[model]];
    }
    return model;
  }
  void unite(Index a, Index b) {
    const Index one = first(a);
    const Index other = first(b);
    parents_[std::max(one, other)] = std::min(one, other);
  }

 private:
  std::vector<Index> parents_;
};

}  // namespace

Speakers::Speakers(const std::vector<Trials>& lists, const std::optional<Lookup>& of_models) {
  const Lookup none;
  Names models;
  Names tests;
  for (const Trials& list : lists) {
    of_model.emplace_back();
    of_test.emplace_back();
    for (const std::string& model : list.key()->models.all()) {
      of_model.back().push_back(models.add(found_or(of_models ? *of_models : none, model, model)));
    }
    for (const std::string& test : list.key()->tests.all()) {
      of_test.back().push_back(tests.add(test));
    }
  }
  ModelSets sets(models.size());
  std::vector<Index> owners(tests.size(), -1);
  for (std::size_t l = 0; l < lists.size(); ++l) {
    for (const Key::Trial& trial : lists[l].key()->trials) {
      if (trial.target) {
        Index& owner = owners[of_test[l][trial.pair.test]];
        owner = owner < 0 ? of_model[l][trial.pair.model] : owner;
        sets.unite(owner, of_model[l][trial.pair.model]);
      }
    }
  }
  std::map<std::string, Index> by_name;
  std::vector<Index> numbers(models.size());
  for (Index m = 0; m < models.size(); ++m) {
    if (sets.first(m) == m) {
      numbers[m] = std::ssize(names);
      names.push_back(models[m]);
    }
    by_name[models[m]] = numbers[m] = numbers[sets.first(m)];
  }
  enrolled = std::ssize(names);
  for (Index& owner : owners) {
    owner = owner < 0 ? owner : numbers[owner];
  }
  for (std::size_t l = 0; l < lists.size(); ++l) {
    for (Index& model : of_model[l]) {
      model = numbers[model];
    }
    for (Index& test : of_test[l]) {
      if (owners[test] < 0) {
        const std::string name = found_or(lists[l].notes().speakers, tests[test], "");
        const auto next = static_cast<Index>(names.size());
        owners[test] = name.empty() ? next : by_name.try_emplace(name, next).first->second;
        names.resize(std::max(next, owners[test] + 1), name);
      }
      test = owners[test];
    }
  }
}

}  // namespace mess::det
