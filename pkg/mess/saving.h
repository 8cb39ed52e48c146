// Tcl values to archives and back.
#pragma once

#include "binding/call.h"
#include "io/files/file.h"

namespace mess::tcl {

void save(Call& call, Tcl_Obj* value, const io::Path& file);

/// Builds values and objects only: nothing in the file is ever evaluated.
Tcl_Obj* load(Call& call, const io::Path& file);

}  // namespace mess::tcl
