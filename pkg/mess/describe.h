// What the commands declare, for people and for programs.
#pragma once

#include "binding/call.h"

namespace mess::tcl {

using Word = std::optional<std::string>;

std::string help(Call& call, const Word& module, const Word& verb);
Tcl_Obj* describe_commands(Call& call, const Word& module, const Word& verb);

}  // namespace mess::tcl
