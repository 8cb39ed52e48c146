// The library's one entry point. Tcl will not load a file under several names, so each package
// requires this core and then installs its own table.
#include "binding/command.h"
#include "mess/library.h"

// Tcl derives this name from that of the file.
extern "C" __attribute__((visibility("default"))) int Tclmess_Init(Tcl_Interp* interp) {
  if (Tcl_InitStubs(interp, TCL_VERSION, 0) == nullptr) {
    return TCL_ERROR;
  }
  return mess::tcl::guarded(interp, nullptr, [&] { mess::tcl::install_library(interp); });
}
