// The trials that an evaluation asks for, without their answers.
#pragma once

#include <map>

#include "det/trials/key.h"

namespace mess::det {

struct TrialIndex {
  /// Reads an index, or a key as one. No trial may come twice.
  explicit TrialIndex(const io::Path& path);

  Key::Content list;                         ///< in the file's order, and with no targets
  std::map<std::string, std::string> sexes;  ///< m or f by model, if the file tells
  std::map<char, std::string> headings;      ///< as `TrialFile` gives them
};

}  // namespace mess::det
