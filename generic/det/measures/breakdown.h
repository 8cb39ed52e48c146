// Where the errors are: counts by speaker, test or duration, and the trials themselves as a table.
#pragma once

#include "det/trials/trials.h"

namespace mess::det {

enum class Grouping { speaker, model, test, duration };
inline std::vector<std::string> names_of(Grouping /*grouping*/) {
  return {"speaker", "model", "test", "duration"};
}

struct BreakdownOptions {
  std::optional<double> threshold;  ///< or else each list's own for the EER
};

/// For each group its `targets`, `misses`, `impostors` and `false_alarms`, over all the lists. A
/// speaker's trials are those that claim to be them. A duration stands for those up to twice as
/// long, and tests of unknown duration are left out.
std::map<std::string, Facts> breakdown(const std::vector<Trials>& lists, Grouping by,
                                       const BreakdownOptions& options);

struct ExportOptions {
  std::optional<Lookup> conditions;  ///< of the lists
};

/// A CSV file with a row for each trial of each named list.
void export_trials(const std::map<std::string, Trials>& lists, const io::Path& file,
                   const ExportOptions& options);

}  // namespace mess::det
