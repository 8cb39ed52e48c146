// From scores and labels to scored trials.
#pragma once

#include "det/trials/score_sheet.h"
#include "det/trials/trials.h"

namespace mess::det {

struct JoinOptions {
  bool partial = false;  ///< leave out the trials that have no score, which are otherwise an error
};

Trials join(const Sheet& sheet, const Key& key, const JoinOptions& options);

/// From a file of scores that carry their labels, with or without names.
Trials read_labelled(const io::Path& path);

}  // namespace mess::det
