#include "det/trials/join.h"

#include <algorithm>
#include <cmath>

#include "det/trials/conditions.h"
#include "det/trials/trial_file.h"

namespace mess::det {

Trials join(const Sheet& sheet, const Key& key, const JoinOptions& options) {
  Scores scores = sheet.scores_for(*key, options.partial);
  if (!options.partial || std::ranges::none_of(scores, [](double s) { return std::isnan(s); })) {
    return {key, std::move(scores)};
  }
  Places scored;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (!std::isnan(scores[i])) {
      scored.push_back(i);
    }
  }
  return subset(key, scores, scored, "what is left of " + key->source);
}

Trials read_labelled(const io::Path& path) {
  Key::Content key{quote(path.native()), {}, {}, {}};
  Sheet sheet;
  std::array<Scores, 2> by_label;
  TrialFile file(path, Listing::labelled);
  while (file.next()) {
    if (file.has_names()) {
      key.trials.push_back({{key.models.add(file.model()), key.tests.add(file.test())},
                            file.line(),
                            file.is_target()});
      sheet.add(file.model(), file.test(), file.score(), file.line());
    } else {
      by_label.at(file.is_target() ? 1 : 0).push_back(file.score());
    }
  }
  return file.has_names() ? join(sheet, Key(std::move(key)), {})
                          : Trials(Matrix::column(by_label[1]), Matrix::column(by_label[0]));
}

}  // namespace mess::det
