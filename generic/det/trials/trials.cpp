#include "det/trials/trials.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <cmath>

#include "base/cancel.h"
#include "mx/arrays/shape.h"

namespace mess::det {
namespace {

Scores scores_in(const Matrix& x) {
  return with_type(x.type(), [&]<class T>() { return Scores(x.row<T>(), x.row<T>(x.rows())); });
}

void check_and_sort(Scores& scores, const char* what) {
  require(!scores.empty(), Fault::empty, "the ", what, " scores are empty");
  require(std::none_of(scores.begin(), scores.end(), [](double s) { return std::isnan(s); }),
          Fault::value, "found NaN in the ", what, " scores");
  // The vector sort pads with the largest finite value, so infinities are set aside first.
  const auto first =
      std::partition(scores.begin(), scores.end(), [](double s) { return s == -HUGE_VAL; });
  const auto last = std::partition(first, scores.end(), [](double s) { return s != HUGE_VAL; });
  hwy::Sorter()(std::to_address(first), last - first, hwy::SortAscending());
}

Record record_of(const TestNotes& notes) {
  Record::Words speakers;
  for (const auto& [test, speaker] : notes.speakers) {
    speakers.insert(speakers.end(), {test, speaker});
  }
  Record::Words timed;
  std::vector<double> seconds;
  for (const auto& [test, length] : notes.seconds) {
    timed.push_back(test);
    seconds.push_back(length);
  }
  return Record({{"speakers", speakers}, {"timed", timed}, {"seconds", Matrix::column(seconds)}});
}

/// Format 1 has none.
TestNotes notes_in(const Record& record) {
  TestNotes notes;
  if (record.fields().contains("speakers")) {
    const Record::Words& speakers = record.words("speakers");
    for (std::size_t i = 1; i < speakers.size(); i += 2) {
      notes.speakers[speakers[i - 1]] = speakers[i];
    }
    const Record::Words& timed = record.words("timed");
    const Matrix& seconds = record.numbers("seconds", std::ssize(timed), 1);
    for (Index i = 0; i < seconds.rows(); ++i) {
      notes.seconds[timed[i]] = seconds.at(i, 0);
    }
  }
  return notes;
}

}  // namespace

Trials::Trials(const Matrix& targets, const Matrix& impostors) {
  Content content{{}, {}, scores_in(targets), scores_in(impostors)};
  content.scores.reserve(targets.size() + impostors.size());
  for (const Scores* part : {&content.targets, &content.impostors}) {
    content.scores.insert(content.scores.end(), part->begin(), part->end());
  }
  adopt(std::move(content));
}

Trials::Trials(const Key& key, Scores scores) {
  require(scores.size() == key->trials.size(), Fault::shape, "the scores do not fit the trials");
  Content content{key, std::move(scores), {}, {}};
  content.impostors.reserve(content.scores.size());
  for (std::size_t i = 0; i < content.scores.size(); ++i) {
    (key->trials[i].target ? content.targets : content.impostors).push_back(content.scores[i]);
  }
  adopt(std::move(content));
}

Trials::Trials(const Record& record) : Trials(restored(record)) {}

void Trials::adopt(Content content) {
  const auto sorted = std::make_shared<Content>(std::move(content));
  content_ = abandonable(sorted->scores.size() > 1000000, [sorted] {
    check_and_sort(sorted->targets, "target");
    check_and_sort(sorted->impostors, "impostor");
    return std::shared_ptr<const Content>(sorted);
  });
}

Trials Trials::restored(const Record& record) {
  if (const Record key = record.nested("key."); !key.fields().empty()) {
    return Trials(Key(key), scores_in(record.matrix("scores"))).with_notes(notes_in(record));
  }
  return {record.matrix("targets"), record.matrix("impostors")};
}

Record Trials::record() const {
  const Matrix all = Matrix::column(scores());
  if (content_->key) {
    return record_of(notes()).set("scores", all).nest("key.", key().record());
  }
  const Index count = std::ssize(targets());
  return Record({{"targets", mx::rows(all, 0, count)},
                 {"impostors", mx::rows(all, count, all.rows() - count)}});
}

bool Trials::is_target(std::size_t trial) const {
  return content_->key ? (*content_->key)->trials[trial].target : trial < targets().size();
}

Trials Trials::with_scores(Scores scores) const {
  if (content_->key) {
    return Trials(key(), std::move(scores)).with_notes_of(*this);
  }
  const std::span<const double> all(scores);
  return {Matrix::column(all.first(targets().size())),
          Matrix::column(all.subspan(targets().size()))};
}

Trials Trials::with_notes(TestNotes notes) const {
  Trials noted = *this;
  noted.notes_ = std::make_shared<TestNotes>(std::move(notes));
  return noted;
}

Trials Trials::with_notes_of(const Trials& other) const {
  Trials noted = *this;
  noted.notes_ = other.notes_;
  return noted;
}

const Key& Trials::key() const {
  require(
      content_->key.has_value(), Fault::value,
      "these trials have no names: they were made from matrices, or from scores and labels alone");
  return *content_->key;
}

void Trials::require_same_trials(const Trials& other) const {
  bool same = targets().size() == other.targets().size() &&
              scores().size() == other.scores().size() &&
              content_->key.has_value() == other.content_->key.has_value();
  if (same && content_->key) {
    const Key::Content& ours = *key();
    const Key::Content& theirs = *other.key();
    same = std::equal(ours.trials.begin(), ours.trials.end(), theirs.trials.begin(),
                      [&](const auto& a, const auto& b) {
                        return a.target == b.target &&
                               ours.models[a.pair.model] == theirs.models[b.pair.model] &&
                               ours.tests[a.pair.test] == theirs.tests[b.pair.test];
                      });
  }
  require(same, Fault::shape, "the two systems were not scored on the same trials");
}

}  // namespace mess::det
