// Lets a script clean up before Ctrl-C, a kill or a hang-up takes its course.
#pragma once

#include "binding/table.h"

namespace mess::tcl {

void add_signal_commands(Table& table);

}  // namespace mess::tcl
