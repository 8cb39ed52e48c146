// The library's commands for the sources of utterances, and for the lists that name them.
#pragma once

#include "binding/table.h"
#include "io/source.h"

namespace mess::tcl {

void read(Call& call, Tcl_Obj* from, io::Source& to);
Options<io::SourceOptions> source_options();
void add_source_commands(Table& table);

}  // namespace mess::tcl
