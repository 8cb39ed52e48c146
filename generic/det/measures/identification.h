// Closed-set identification from verification trials: each test that has a target is given to the
// best-scoring model among those it met. A tie with the target counts against it.
#pragma once

#include <map>

#include "det/trials/trials.h"

namespace mess::det {

/// The tests that are targets of each model.
std::map<std::string, NameList> target_tests(const Trials& trials);

/// The share of those tests that go to another model.
double identification_error(const Trials& trials);

/// The models' names, and counts with a row for each true model and a column for each chosen one.
std::pair<NameList, Matrix> confusion(const Trials& trials);

}  // namespace mess::det
