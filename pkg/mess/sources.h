// The library's commands for the sources of utterances, and for the lists that name them.
#pragma once

#include "binding/table.h"

namespace mess::tcl {

void add_source_commands(Table& table);

}  // namespace mess::tcl
