#include "det/trials/score_sheet.h"

#include <limits>

#include "det/trials/pair_order.h"
#include "det/trials/test_channels.h"
#include "det/trials/trial_file.h"

namespace mess::det {

Sheet::Sheet(const io::Path& path) : source_(quote(path.native())) {
  for (TrialFile file(path, Listing::scores); file.next();) {
    add(file.model(), file.test(), file.score(), file.line());
  }
}

Sheet::Sheet(const Record& record)
    : models_(record.words("models")), tests_(record.words("tests")) {
  const Matrix& pairs = record.numbers("pairs", -1, 2);
  const std::vector<double> scores = record.matrix("scores").values();
  require(std::ssize(scores) == pairs.rows(), Fault::format, "the scores do not fit the trials");
  for (Index r = 0; r < pairs.rows(); ++r) {
    entries_.push_back({Pair::from_row(pairs, r, models_, tests_), scores[r], 0});
  }
}

Record Sheet::record() const {
  const Index count = std::ssize(entries_);
  const auto number = [&](Index r, Index c) {
    return c == 0 ? entries_[r].pair.model : entries_[r].pair.test;
  };
  return Record(
      {{"models", models_.all()},
       {"tests", tests_.all()},
       {"pairs", tabulate(count, 2, number)},
       {"scores", tabulate(count, 1, [&](Index r, Index /*c*/) { return entries_[r].score; })}});
}

void Sheet::add(const NameList& models, const NameList& tests,
                const std::vector<std::vector<double>>& scores) {
  require(scores.size() == tests.size(), Fault::shape, "there are ", scores.size(),
          " lists of scores for ", tests.size(), " tests");
  for (const std::vector<double>& row : scores) {
    require(row.size() == models.size(), Fault::shape, "a test has ", row.size(), " scores for ",
            models.size(), " models");
  }
  std::vector<std::uint32_t> numbers;
  for (const std::string& model : models) {
    numbers.push_back(models_.add(model));
  }
  for (std::size_t t = 0; t < tests.size(); ++t) {
    const std::uint32_t test = tests_.add(tests[t]);
    for (std::size_t m = 0; m < models.size(); ++m) {
      entries_.push_back({{numbers[m], test}, scores[t][m], 0});
    }
  }
}

Sheet& Sheet::operator+=(const Sheet& other) {
  const auto numbers_in = [](Names& ours, const Names& theirs) {
    std::vector<std::uint32_t> numbers;
    for (const std::string& name : theirs.all()) {
      numbers.push_back(ours.add(name));
    }
    return numbers;
  };
  const std::vector<std::uint32_t> models = numbers_in(models_, other.models_);
  const std::vector<std::uint32_t> tests = numbers_in(tests_, other.tests_);
  for (const Entry& entry : other.entries_) {
    entries_.push_back({{models[entry.pair.model], tests[entry.pair.test]}, entry.score, 0});
  }
  return *this;
}

PairOrder Sheet::ordered_by(const std::vector<std::uint32_t>& models,
                            const std::vector<std::uint32_t>& tests) const {
  PairOrder order(size(), models_.size(), [&](Index i) {
    const Pair pair = entries_[i].pair;
    return Pair{models[pair.model], tests[pair.test]};
  });
  std::uint64_t last_code = UINT64_MAX;
  Index last = 0;
  order.visit([&](Pair pair, Index i) {
    if (pair.code() == last_code && entries_[last].score != entries_[i].score) {
      const Entry& entry = entries_[i];
      fail(Fault::format, source_, " has two scores for ", quote(models_[entry.pair.model]), " ",
           quote(tests_[entry.pair.test]),
           entry.line > 0 ? text(", on line ", entries_[last].line, " and line ", entry.line) : "");
    }
    last_code = pair.code();
    last = i;
  });
  return order;
}

Scores Sheet::scores_for(const Key::Content& list, bool may_lack) const {
  // Names that are wanted keep their own numbers.
  const auto wanted = [](const std::vector<std::uint32_t>& numbers, const Names& names) {
    std::vector<std::uint32_t> kept(names.size(), absent);
    for (const std::uint32_t number : numbers) {
      if (number != absent) {
        kept[number] = number;
      }
    }
    return kept;
  };
  const std::vector<std::uint32_t> models = match_names(models_, list.models);
  const std::vector<std::uint32_t> tests = match_tests(tests_, list.tests);
  const PairOrder order = ordered_by(wanted(models, models_), wanted(tests, tests_));
  Scores scores(list.trials.size());
  parallel_blocks(std::ssize(scores), 65536, [&](Index first, Index count) {
    for (Index i = first; i < first + count; ++i) {
      const Key::Trial& trial = list.trials[i];
      const Pair pair{models[trial.pair.model], tests[trial.pair.test]};
      const std::optional<Index> found = pair.model == absent ? std::nullopt : order.find(pair);
      if (!found && !may_lack) {
        fail(Fault::format, list.source, " line ", trial.line, ": the score for ",
             quote(list.models[trial.pair.model]), " ", quote(list.tests[trial.pair.test]),
             " is missing from ", source_);
      }
      scores[i] = found ? entries_[*found].score : std::numeric_limits<double>::quiet_NaN();
    }
  });
  return scores;
}

void Sheet::visit_sorted(const std::function<void(Pair, double)>& use) const {
  std::uint64_t last_code = UINT64_MAX;
  ordered_by(models_.ranks(), tests_.ranks()).visit([&](Pair pair, Index i) {
    if (pair.code() != last_code) {
      use(entries_[i].pair, entries_[i].score);
    }
    last_code = pair.code();
  });
}

Facts Sheet::facts() const {
  return {{"models", models_.size()}, {"tests", tests_.size()}, {"scores", std::ssize(entries_)}};
}

}  // namespace mess::det
