// The library's commands for the sources of utterances, and for the lists that name them.
#pragma once

#include "binding/table.h"
#include "io/corpus/source.h"

namespace mess::tcl {

void read(Call& call, Tcl_Obj* from, io::Source& to);
Options<io::SourceOptions> source_options();
/// From the place of each source that could not be read to the fault's name and its message.
using Problems = std::map<Index, std::pair<std::string, std::string>>;
io::OnError noting_in(Problems& problems);

void add_source_commands(Table& table);

}  // namespace mess::tcl
