#include "det/measures/breakdown.h"

#include <cmath>

#include "base/cancel.h"
#include "det/measures/errors.h"
#include "det/trials/speakers.h"
#include "io/text/fields.h"

namespace mess::det {
namespace {

struct Tally {
  Index targets = 0;
  Index misses = 0;
  Index impostors = 0;
  Index false_alarms = 0;
};

/// The group of each model or each test of a list, or nothing to leave it out.
NameList groups_of(const Trials& list, Grouping by, const NameList& speakers,
                   const std::vector<Index>& of_model) {
  NameList groups = (by <= Grouping::model ? list.key()->models : list.key()->tests).all();
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (by == Grouping::speaker) {
      groups[i] = speakers[of_model[i]];
    } else if (by == Grouping::duration) {
      const auto found = list.notes().seconds.find(groups[i]);
      const bool is_known = found != list.notes().seconds.end() && found->second > 0;
      groups[i] = is_known ? text(std::exp2(std::floor(std::log2(found->second)))) : "";
    }
  }
  return groups;
}

std::string csv_field(const std::string& name) {
  return (name.empty() ? name : io::as_field(name, ',')) + ',';
}

}  // namespace

std::map<std::string, Facts> breakdown(const std::vector<Trials>& lists, Grouping by,
                                       const BreakdownOptions& options) {
  const Speakers speakers(lists);
  std::map<std::string, Tally> tallies;
  for (std::size_t l = 0; l < lists.size(); ++l) {
    const Trials& list = lists[l];
    const double threshold =
        options.threshold ? *options.threshold : best_threshold(list, Criterion::eer, {});
    std::vector<Tally*> places;
    for (const std::string& group : groups_of(list, by, speakers.names, speakers.of_model[l])) {
      places.push_back(&tallies[group]);
    }
    for (std::size_t i = 0; i < list.scores().size(); ++i) {
      const Key::Trial& trial = list.key()->trials[i];
      Tally& tally = *places[by <= Grouping::model ? trial.pair.model : trial.pair.test];
      ++(trial.target ? tally.targets : tally.impostors);
      if ((list.scores()[i] >= threshold) != trial.target) {
        ++(trial.target ? tally.misses : tally.false_alarms);
      }
    }
  }
  tallies.erase("");
  std::map<std::string, Facts> groups;
  for (const auto& [name, tally] : tallies) {
    groups[name] = {{"targets", tally.targets},
                    {"misses", tally.misses},
                    {"impostors", tally.impostors},
                    {"false_alarms", tally.false_alarms}};
  }
  return groups;
}

void export_trials(const std::map<std::string, Trials>& lists, const io::Path& file,
                   const ExportOptions& options) {
  std::vector<Trials> all;
  all.reserve(lists.size());
  for (const auto& [name, list] : lists) {
    all.push_back(list);
  }
  const Speakers speakers(all);
  std::string table = "list,condition,model,model_speaker,test,speaker,seconds,target,score\n";
  std::size_t l = 0;
  for (const auto& [name, list] : lists) {
    const bool has_condition = options.conditions && options.conditions->contains(name);
    const std::string start =
        csv_field(name) + csv_field(has_condition ? options.conditions->at(name) : name);
    NameList models = list.key()->models.all();
    NameList tests = list.key()->tests.all();
    for (std::size_t m = 0; m < models.size(); ++m) {
      models[m] = start + csv_field(models[m]) + csv_field(speakers.names[speakers.of_model[l][m]]);
    }
    for (std::size_t t = 0; t < tests.size(); ++t) {
      const auto seconds = list.notes().seconds.find(tests[t]);
      tests[t] = csv_field(tests[t]) + csv_field(speakers.names[speakers.of_test[l][t]]) +
                 (seconds == list.notes().seconds.end() ? "" : text(seconds->second)) + ',';
    }
    for (Index i = 0; i < std::ssize(list.scores()); ++i) {
      check_cancelled(i);
      const Key::Trial& trial = list.key()->trials[i];
      table.append(models[trial.pair.model]).append(tests[trial.pair.test]);
      table += trial.target ? "1," : "0,";
      append_number(table, list.scores()[i]);
      table += '\n';
    }
    ++l;
  }
  io::write_file(file, {table});
}

}  // namespace mess::det
