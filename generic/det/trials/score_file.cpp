#include "det/trials/score_file.h"

#include "base/cancel.h"
#include "det/trials/test_channels.h"
#include "det/trials/trial_index.h"
#include "io/text/fields.h"

namespace mess::det {
namespace {

bool has_decisions(ScoreFormat format) {
  return format >= ScoreFormat::sre04 && format <= ScoreFormat::sre10;
}

/// Makes the text of each name once, and from those the lines.
class ScoreLines {
 public:
  ScoreLines(ScoreFormat format, const ScoreFileOptions& options, const Names& models,
             const Names& tests, const TrialIndex* index)
      : format_(format),
        separator_(format == ScoreFormat::csv     ? ','
                   : format == ScoreFormat::sre16 ? '\t'
                                                  : ' '),
        threshold_(options.threshold.value_or(0)) {
    for (const std::string& comment : options.comments) {
      require(comment.find_first_of("\r\n") == std::string::npos, Fault::value,
              "a comment must be one line");
      append("# " + comment + '\n');
    }
    if (format == ScoreFormat::csv) {
      append("model,test,score\n");
    } else if (format == ScoreFormat::sre16) {
      append_nist_header(index);
    }
    std::string conditions;
    for (const std::string& word : options.conditions) {
      conditions += field(word);
    }
    for (const std::string& model : models.all()) {
      require(!has_decisions(format) || (index != nullptr && index->sexes.contains(model)),
              Fault::value, "this -format needs an -index that gives each model's sex");
      models_.push_back((has_decisions(format) ? conditions + field(index->sexes.at(model)) : "") +
                        field(model));
    }
    for (const std::string& test : tests.all()) {
      tests_.push_back(test_fields(test));
      require(distinct_.add(tests_.back()) + 1 == tests_.size(), Fault::value, "the test ",
              quote(test), " could not be told from another in this -format");
    }
  }

  void add(Pair pair, double score) {
    line_.clear();
    if (format_ == ScoreFormat::voxceleb) {
      append_number(line_, score);
      line_.append(" ").append(models_[pair.model]).append(tests_[pair.test]).back() = '\n';
    } else {
      line_.append(models_[pair.model]).append(tests_[pair.test]);
      if (has_decisions(format_)) {
        line_ += score >= threshold_ ? "t " : "f ";
      }
      append_number(line_, score);
      line_ += '\n';
    }
    append(line_);
  }

  /// Room for that many lines, so that the text is seldom copied as it grows.
  void reserve(Index lines) {
    const auto mean_size = [](const NameList& names) {
      double bytes = 0;
      for (const std::string& name : names) {
        bytes += static_cast<double>(name.size()) / static_cast<double>(names.size());
      }
      return bytes;
    };
    const double bytes = static_cast<double>(lines) * (mean_size(models_) + mean_size(tests_) + 26);
    text_.reserve(static_cast<std::size_t>(bytes));
  }

  std::string_view text() const { return {text_.data(), text_.size()}; }

 private:
  void append(std::string_view more) { text_.insert(text_.end(), more.begin(), more.end()); }

  std::string field(std::string_view name) const {
    return io::as_field(name, separator_) + separator_;
  }

  /// NIST wants its index's own columns back, and from SRE21 on those have no side.
  void append_nist_header(const TrialIndex* index) {
    std::map<char, std::string> headings{{'m', "modelid"}, {'t', "segmentid"}, {'c', "side"}};
    headings = index != nullptr && !index->headings.empty() ? index->headings : headings;
    has_sides_ = headings.contains('c');
    append(field(headings['m']) + field(headings['t']) + (has_sides_ ? field(headings['c']) : "") +
           "LLR\n");
  }

  std::string test_fields(const std::string& test) const {
    if (format_ < ScoreFormat::sre04) {
      return field(test);
    }
    const Side side = format_ == ScoreFormat::sre16 && !has_sides_ ? Side(test, 0) : side_of(test);
    return field(format_ == ScoreFormat::sre16 ? side.first : bare_segment(side.first)) +
           (!has_sides_ ? "" : field(side.second == 2 ? "b" : "a"));
  }

  ScoreFormat format_;
  bool has_sides_ = format_ != ScoreFormat::sre04;
  char separator_;
  double threshold_;
  std::string line_;
  Array<char> text_;
  NameList models_;
  NameList tests_;
  Names distinct_;
};

void check_score_options(ScoreFormat format, const ScoreFileOptions& options) {
  if (!has_decisions(format)) {
    require(options.conditions.empty() && !options.threshold, Fault::value,
            "-conditions and -threshold are only for the formats sre04, sre08 and sre10");
    return;
  }
  const bool is_sre10 = format == ScoreFormat::sre10;
  require(options.conditions.size() == (is_sre10 ? 2 : 3), Fault::value,
          "this -format needs -conditions such as ",
          is_sre10 ? "{core core}" : "{short2 n short3}");
  require(options.threshold.has_value(), Fault::value,
          "this -format needs a -threshold for its decisions");
}

}  // namespace

void write_scores(const Sheet& sheet, const io::Path& path, const ScoreFileOptions& options) {
  const ScoreFormat format = options.format.value_or(
      io::extension_of(path) == ".csv" ? ScoreFormat::csv : ScoreFormat::kaldi);
  check_score_options(format, options);
  if (!options.index) {
    ScoreLines lines(format, options, sheet.models(), sheet.tests(), nullptr);
    lines.reserve(sheet.size());
    sheet.visit_sorted([&](Pair pair, double score) { lines.add(pair, score); });
    io::write_file(path, {lines.text()});
    return;
  }
  require(!io::is_same_file(*options.index, path), Fault::args,
          "the scores would replace their -index, ", quote(options.index->native()),
          ": choose another name");
  const TrialIndex index(*options.index);
  const Scores scores = sheet.scores_for(index.list);
  ScoreLines lines(format, options, index.list.models, index.list.tests, &index);
  lines.reserve(std::ssize(scores));
  for (Index i = 0; i < std::ssize(scores); ++i) {
    check_cancelled(i);
    lines.add(index.list.trials[i].pair, scores[i]);
  }
  io::write_file(path, {lines.text()});
}

}  // namespace mess::det
