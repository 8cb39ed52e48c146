#include "binding/pins.h"

#include "binding/holders.h"

namespace mess::tcl {

Tcl_Obj* run_scope(Tcl_Interp* interp, Tcl_Obj* body) {
  Registry& registry = Registry::of(interp);
  const Serial first = Registry::next_serial();
  const int code = Tcl_EvalObjEx(interp, body, 0);
  if (code == TCL_ERROR) {
    Tcl_AppendObjToErrorInfo(
        interp, Tcl_ObjPrintf("\n    (\"mess scope\" body line %d)", Tcl_GetErrorLine(interp)));
  }
  registry.release_made_from(first);
  check(code);
  return Tcl_GetObjResult(interp);
}

Index collect(Tcl_Interp* interp) {
  Registry& registry = Registry::of(interp);
  const Index before = registry.count();
  registry.release_made_from(0);
  sweep(interp, registry);
  return before - registry.count();
}

void sweep(Tcl_Interp* interp, Registry& registry) {
  registry.free_unnamed([&](const auto& visit) { for_each_held_text(interp, visit); });
}

}  // namespace mess::tcl
