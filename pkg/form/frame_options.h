// The options of every command that cuts audio into frames.
#pragma once

#include "binding/options.h"
#include "dsp/framing.h"

namespace mess::tcl {

template <class Struct>
Options<Struct> frame_options() {
  return {{"-window", &dsp::FrameOptions::window, "seconds in a frame"},
          {"-shift", &dsp::FrameOptions::shift, "seconds between frames"}};
}

}  // namespace mess::tcl
