// What a trained system's decisions need from the core.
#pragma once

#include "binding/table.h"

namespace mess::tcl {

void add_evidence_command(Table& table);

}  // namespace mess::tcl
