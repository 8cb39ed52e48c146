#pragma once

#include "binding/tcl.h"

namespace mess::tcl {

/// Creates the ensemble ::mess::library, through which all else is installed.
void install_library(Tcl_Interp* interp);

}  // namespace mess::tcl
