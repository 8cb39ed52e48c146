// Lists that a cancelled command had half built. Freeing one takes about as long as building it
// did, so that waits for this thread's next command, or for its end.
#pragma once

#include "binding/tcl.h"

namespace mess::tcl {

/// Takes a list that nothing refers to.
void free_later(Tcl_Obj* list);

/// Can itself be cancelled.
void free_leftovers();

}  // namespace mess::tcl
