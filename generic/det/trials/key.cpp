#include "det/trials/key.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "det/trials/pair_order.h"
#include "det/trials/trial_file.h"

namespace mess::det {
namespace {

Index count_targets(const Array<Key::Trial>& trials) {
  return std::count_if(trials.begin(), trials.end(),
                       [](const auto& trial) { return trial.target; });
}

/// Numbers the names in one column of a list, and refuses those that are not allowed.
class Column {
 public:
  Column(Names& names, const std::optional<NameList>& allowed, const char* what)
      : names_(names), what_(what) {
    if (allowed) {
      allowed_.emplace(allowed->begin(), allowed->end());
    }
  }

  std::uint32_t number(const TrialFile& file, std::string_view name) {
    const Index known = names_.size();
    const std::uint32_t number = names_.add(name);
    if (number == known && allowed_ && !allowed_->contains(name)) {
      file.reject("there is no audio for the ", what_, " ", quote(name));
    }
    return number;
  }

 private:
  Names& names_;
  const char* what_;
  std::optional<std::unordered_set<std::string_view>> allowed_;
};

Key::Content restored(const Record& record) {
  Key::Content key{
      "the trial list", Names(record.words("models")), Names(record.words("tests")), {}};
  const Matrix& table = record.numbers("trials", -1, 3);
  for (Index r = 0; r < table.rows(); ++r) {
    key.trials.push_back({Pair::from_row(table, r, key.models, key.tests),
                          static_cast<std::uint32_t>(r + 1), table.at(r, 2) != 0});
  }
  return key;
}

}  // namespace

Key::Key(const Record& record) : Key(restored(record)) {}

Record Key::record() const {
  const Matrix table = tabulate(std::ssize(content_->trials), 3, [&](Index r, Index c) {
    const Trial& trial = content_->trials[r];
    return c == 0 ? trial.pair.model : c == 1 ? trial.pair.test : trial.target ? 1 : 0;
  });
  return Record(
      {{"models", content_->models.all()}, {"tests", content_->tests.all()}, {"trials", table}});
}

Key::Key(Content content) {
  Array<Trial>& trials = content.trials;
  const Index targets = count_targets(trials);
  require(!trials.empty(), Fault::empty, content.source, " is empty: it has no trials");
  require(targets > 0, Fault::empty, content.source, " has no target trials");
  require(targets < std::ssize(trials), Fault::empty, content.source, " has no nontarget trials");
  const std::vector<std::uint32_t> model_ranks = content.models.ranks();
  const std::vector<std::uint32_t> test_ranks = content.tests.ranks();
  content.models = content.models.sorted();
  content.tests = content.tests.sorted();
  for (Trial& trial : trials) {
    trial.pair = {model_ranks[trial.pair.model], test_ranks[trial.pair.test]};
  }
  trials = sorted_trials(content);
  content_ = std::make_shared<const Content>(std::move(content));
}

Array<Key::Trial> sorted_trials(const Key::Content& list) {
  const PairOrder order(std::ssize(list.trials), list.models.size(),
                        [&](Index i) { return list.trials[i].pair; });
  Array<Key::Trial> sorted;
  sorted.reserve(list.trials.size());
  order.visit([&](Pair pair, Index i) {
    if (!sorted.empty() && sorted.back().pair.code() == pair.code()) {
      fail(Fault::format, list.source, " line ", list.trials[i].line, ": duplicate trial ",
           quote(list.models[pair.model]), " ", quote(list.tests[pair.test]), ", first on line ",
           sorted.back().line);
    }
    sorted.push_back(list.trials[i]);
  });
  return sorted;
}

Facts Key::facts() const {
  const Index targets = count_targets(content_->trials);
  Facts facts{{"models", content_->models.size()},
              {"tests", content_->tests.size()},
              {"targets", targets},
              {"impostors", std::ssize(content_->trials) - targets}};
  if (content_->unscored > 0) {
    facts.emplace_back("unscored", content_->unscored);
  }
  return facts;
}

Key read_key(const io::Path& path, const KeyOptions& options) {
  Key::Content key;
  key.source = quote(path.native());
  Column models(key.models, options.models, "model");
  Column tests(key.tests, options.tests, "test");
  TrialFile file(path, Listing::key);
  while (file.next()) {
    const bool target = file.is_target();
    key.trials.push_back({{models.number(file, file.model()), tests.number(file, file.test())},
                          file.line(),
                          target});
  }
  key.unscored = file.unscored();
  return Key(std::move(key));
}

Key pair_up(const NameList& models, const NameList& tests, const NameList& speakers,
            const PairingOptions& options) {
  require(tests.size() == speakers.size(), Fault::shape, "there are ", tests.size(), " tests but ",
          speakers.size(), " speakers");
  require_within(static_cast<double>(options.cohort), 2, 1e9, "-cohort");
  Key::Content key;
  key.source = "the trial list";
  for (const std::string& model : models) {
    key.models.add(model);
  }
  const auto cohorts = static_cast<std::uint32_t>(divide_up(key.models.size(), options.cohort));
  for (std::size_t t = 0; t < tests.size(); ++t) {
    const std::optional<std::uint32_t> own = key.models.find(speakers[t]);
    require(own.has_value(), Fault::value, "the speaker ", quote(speakers[t]),
            " is not among the models");
    const std::uint32_t test = key.tests.add(tests[t]);
    for (std::uint32_t model = *own % cohorts; model < key.models.size(); model += cohorts) {
      key.trials.push_back(
          {{model, test}, static_cast<std::uint32_t>(key.trials.size() + 1), model == *own});
    }
  }
  return Key(std::move(key));
}

Index folders_above_speakers(const Key& key) {
  std::vector<Index> shared;
  for (const Key::Trial& trial : key->trials) {
    if (!trial.target) {
      const std::string& model = key->models[trial.pair.model];
      const auto end = std::ranges::mismatch(model, key->tests[trial.pair.test]).in1;
      shared.push_back(std::count(model.begin(), end, '/'));
    }
  }
  const auto most = shared.begin() + std::ssize(shared) * 99 / 100;  // a list may have a few slips
  std::nth_element(shared.begin(), most, shared.end());
  return *most;
}

Groups group_tests(const std::vector<Key>& keys) {
  std::vector<const Key::Content*> lists;
  std::transform(keys.begin(), keys.end(), std::back_inserter(lists),
                 [](const Key& key) { return &*key; });
  return group_lists(lists);
}

Groups group_lists(const std::vector<const Key::Content*>& lists) {
  Names models;
  for (const Key::Content* list : lists) {
    for (const std::string& model : list->models.all()) {
      models.add(model);
    }
  }
  models = models.sorted();
  std::map<std::string_view, std::vector<std::uint32_t>> models_of_test;
  for (const Key::Content* list : lists) {
    std::vector<std::vector<std::uint32_t>*> by_number;
    for (const std::string& test : list->tests.all()) {
      by_number.push_back(&models_of_test[test]);
    }
    const std::vector<std::uint32_t> numbers = numbers_among(models, list->models);
    for (Index i = 0; i < std::ssize(list->trials); ++i) {
      check_cancelled(i);
      const Pair pair = list->trials[i].pair;
      by_number[pair.test]->push_back(numbers[pair.model]);
    }
  }
  std::map<std::vector<std::uint32_t>, NameList> groups;
  for (auto& [test, met] : models_of_test) {
    check_cancelled();
    if (!std::is_sorted(met.begin(), met.end())) {
      std::sort(met.begin(), met.end());
    }
    met.erase(std::unique(met.begin(), met.end()), met.end());
    groups[std::move(met)].emplace_back(test);
  }
  Groups result;
  for (auto& [met, tests] : groups) {
    check_cancelled();
    NameList& names = result.emplace_back(NameList(), std::move(tests)).first;
    for (const std::uint32_t model : met) {
      names.push_back(models[model]);
    }
  }
  return result;
}

}  // namespace mess::det
