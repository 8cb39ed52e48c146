// Part of the table of Gmm.
#pragma once

#include "binding/table.h"

namespace mess::tcl {

void add_gmm_file_commands(Table& table);

}  // namespace mess::tcl
