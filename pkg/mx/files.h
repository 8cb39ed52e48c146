// Part of the table of Mx.
#pragma once

#include "binding/table.h"

namespace mess::tcl {

void add_mx_file_commands(Table& table);

}  // namespace mess::tcl
