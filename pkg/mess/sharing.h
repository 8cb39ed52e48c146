// What the library needs to share out work among the tasks of a cluster, and to join their results.
#pragma once

#include "binding/table.h"
#include "gmm/train.h"

namespace mess::tcl {

Options<gmm::TrainOptions> train_options();

/// "gmm train". If the interpreter has a command ::mess::share_training, that is first offered the
/// data and the options as given. It returns the trained model, or nothing to decline.
gmm::Model train_or_share(Call& call, const Frames& data, const gmm::TrainOptions& options);

void add_sharing_commands(Table& table);

}  // namespace mess::tcl
