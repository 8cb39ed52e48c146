#include "det/trials/trial_index.h"

#include "det/trials/trial_file.h"

namespace mess::det {

TrialIndex::TrialIndex(const io::Path& path) {
  list.source = quote(path.native());
  std::string by_number;
  TrialFile file(path, Listing::index);
  headings = file.headings();
  while (file.next()) {
    const Pair pair{list.models.add(file.model()), list.tests.add(file.test())};
    list.trials.push_back({pair, file.line(), false});
    const char sex = file.sex();
    if (pair.model == by_number.size()) {
      by_number += sex;
      if (sex != 0) {
        sexes.emplace(file.model(), std::string(1, sex));
      }
    } else if (by_number[pair.model] != sex) {
      file.reject("the model ", quote(file.model()), " had the other sex before");
    }
  }
  require(!list.trials.empty(), Fault::empty, list.source, " is empty: it has no trials");
  sorted_trials(list);
}

}  // namespace mess::det
