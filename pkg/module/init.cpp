// The entry point of every module. Its package has registered itself by now.
#include <tcl.h>

extern "C" __attribute__((visibility("default"))) int Messmodule_Init(Tcl_Interp* interp) {
  return Tcl_InitStubs(interp, TCL_VERSION, 0) == nullptr ? TCL_ERROR : TCL_OK;
}
