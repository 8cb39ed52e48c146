// How scripts name a channel of a recording.
#pragma once

#include "binding/options.h"
#include "io/audio/audio.h"

namespace mess::tcl {

/// A number from 1, NIST's A or B, or mix.
void read(Call& call, Tcl_Obj* from, io::ChannelChoice& to);

template <>
inline std::string placeholder<io::ChannelChoice>() {
  return "n|mix";
}

}  // namespace mess::tcl
