#include "det/trials/speakers.h"

#include <algorithm>
#include <numeric>

namespace mess::det {
namespace {

const std::string& found_or(const Lookup& lookup, const std::string& key,
                            const std::string& usual) {
  const auto found = lookup.find(key);
  return found == lookup.end() || found->second.empty() ? usual : found->second;
}

/// Where the models are recordings, named by paths as in VoxCeleb's lists: the speaker's folder of
/// each model and test.
Lookup speakers_by_folder(const Key& key) {
  Lookup folders;
  const auto is_path = [](const std::string& name) { return name.find('/') != name.npos; };
  if (!std::ranges::all_of(key->models.all(), is_path)) {
    return folders;
  }
  const Index depth = folders_above_speakers(key);
  for (const Names* names : {&key->models, &key->tests}) {
    for (const std::string& path : names->all()) {
      std::size_t end = path.find('/');
      for (Index level = 0; level < depth && end != path.npos; ++level) {
        end = path.find('/', end + 1);
      }
      folders[path] = path.substr(0, end);
    }
  }
  return folders;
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
  std::vector<Lookup> folders;
  Names models;
  Names tests;
  for (const Trials& list : lists) {
    of_model.emplace_back();
    of_test.emplace_back();
    folders.push_back(speakers_by_folder(list.key()));
    for (const std::string& model : list.key()->models.all()) {
      of_model.back().push_back(
          models.add(found_or(of_models ? *of_models : folders.back(), model, model)));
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
        const std::string name =
            found_or(folders[l].empty() ? lists[l].notes().speakers : folders[l], tests[test], "");
        const auto next = static_cast<Index>(names.size());
        owners[test] = name.empty() ? next : by_name.try_emplace(name, next).first->second;
        names.resize(std::max(next, owners[test] + 1), name);
      }
      test = owners[test];
    }
  }
}

}  // namespace mess::det
