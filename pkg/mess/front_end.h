// Audio to features one utterance at a time, so that its samples never leave a core's cache.
#pragma once

#include "binding/table.h"

namespace mess::tcl {

void add_front_end_command(Table& table);

}  // namespace mess::tcl
