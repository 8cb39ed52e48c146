// Runs a command of a wav.scp. Only a user who gives -commands gets here.
#pragma once

#include <string>

namespace mess::io {

/// What /bin/sh writes for the command; fails unless that succeeds. A cancel ends the shell.
std::string output_of(const std::string& command);

}  // namespace mess::io
