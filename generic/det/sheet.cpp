#include "det/sheet.h"

#include <algorithm>
#include <cmath>

#include "io/table.h"

namespace mess::det {

Sheet::Sheet(const io::Path& path) : source_(quote(path.native())) {
  for (io::TableReader table(path, {"model test score"}); table.next();) {
    const double score = table.number(2);
    if (std::isnan(score)) {
      table.reject("the score is NaN");
    }
    entries_.push_back(
        {{models_.add(table.fields()[0]), tests_.add(table.fields()[1])}, score, table.line()});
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

std::vector<Sheet::Entry> Sheet::ordered_by(const std::vector<std::uint32_t>& models,
                                            const std::vector<std::uint32_t>& tests) const {
  const auto renumber = [&](Pair pair) { return Pair{models[pair.model], tests[pair.test]}; };
  std::vector<Entry> sorted;
  std::copy_if(entries_.begin(), entries_.end(), std::back_inserter(sorted),
               [&](const Entry& entry) {
                 return models[entry.pair.model] != unwanted && tests[entry.pair.test] != unwanted;
               });
  std::stable_sort(sorted.begin(), sorted.end(), [&](const Entry& a, const Entry& b) {
    return renumber(a.pair).code() < renumber(b.pair).code();
  });
  const auto repeats = [&](const Entry& a, const Entry& b) {
    if (a.pair.code() == b.pair.code() && a.score != b.score) {
      fail(Fault::format, source_, " has two scores for ", quote(models_[a.pair.model]), " ",
           quote(tests_[a.pair.test]),
           b.line > 0 ? text(", on line ", a.line, " and line ", b.line) : "");
    }
    return a.pair.code() == b.pair.code();
  };
  sorted.erase(std::unique(sorted.begin(), sorted.end(), repeats), sorted.end());
  return sorted;
}

std::vector<double> Sheet::scores_for(const Key& key) const {
  const auto numbers_in = [](const Names& theirs, const Names& ours) {
    std::vector<std::uint32_t> numbers;
    for (const std::string& name : ours.all()) {
      numbers.push_back(theirs.find(name).value_or(unwanted));
    }
    return numbers;
  };
  const std::vector<std::uint32_t> models = numbers_in(key->models, models_);
  const std::vector<std::uint32_t> tests = numbers_in(key->tests, tests_);
  const std::vector<Entry> sorted = ordered_by(models, tests);
  const auto code = [&](const Entry& e) {
    return Pair{models[e.pair.model], tests[e.pair.test]}.code();
  };

  std::vector<double> scores;
  scores.reserve(key->trials.size());
  auto entry = sorted.begin();
  for (const Key::Trial& trial : key->trials) {
    entry = std::find_if(entry, sorted.end(),
                         [&](const Entry& e) { return code(e) >= trial.pair.code(); });
    if (entry == sorted.end() || code(*entry) != trial.pair.code()) {
      fail(Fault::format, key->source, " line ", trial.line, ": the score for ",
           quote(key->models[trial.pair.model]), " ", quote(key->tests[trial.pair.test]),
           " is missing from ", source_);
    }
    scores.push_back(entry->score);
  }
  return scores;
}

void Sheet::write(const io::Path& path) const {
  const auto fields_of = [](const Names& names) {
    NameList fields;
    for (const std::string& name : names.all()) {
      fields.push_back(io::as_field(name) + ' ');
    }
    return fields;
  };
  const NameList models = fields_of(models_);
  const NameList tests = fields_of(tests_);
  std::string content;
  for (const Entry& entry : ordered_by(models_.ranks(), tests_.ranks())) {
    content.append(models[entry.pair.model]).append(tests[entry.pair.test]);
    append_number(content, entry.score);
    content += '\n';
  }
  io::write_file(path, {content});
}

Facts Sheet::facts() const {
  return {{"models", models_.size()}, {"tests", tests_.size()}, {"scores", std::ssize(entries_)}};
}

}  // namespace mess::det
