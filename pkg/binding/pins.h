// Releasing pins without freeing an object that a script still names.
#pragma once

#include "binding/handles.h"

namespace mess::tcl {

/// Runs the body in the caller's frame, then releases the pins of the objects made in it.
Tcl_Obj* run_scope(Tcl_Interp* interp, Tcl_Obj* body);

/// Releases all pins, and returns how many objects that freed.
Index collect(Tcl_Interp* interp);

/// Frees the released objects that no value holds and no text names.
void sweep(Tcl_Interp* interp, Registry& registry);

}  // namespace mess::tcl
