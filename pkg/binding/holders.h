// Every place in which a script can keep a value.
//
// Tcl's public interface shows only variables. But a loop holds its list, `lmap` its results and a
// half-built command its words on the interpreter's stack, and a suspended coroutine has a stack of
// its own. So this one unit reads Tcl's private structures.
#pragma once

#include <cstdint>
#include <functional>

#include "binding/tcl.h"

namespace mess::tcl {

/// Calls `visit` with each piece of text that the interpreter, its parents or their children hold,
/// and perhaps with some that they no longer do. It changes no value and fires no trace.
void for_each_held_text(Tcl_Interp* interp, const std::function<void(std::string_view)>& visit);

/// The lowest and highest address of this thread's stack.
std::pair<std::uintptr_t, std::uintptr_t> c_stack();

}  // namespace mess::tcl
