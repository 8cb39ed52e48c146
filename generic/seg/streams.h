// The streams of Seg's commands.
#pragma once

#include "form/streams/stream.h"
#include "seg/detect.h"

namespace mess::seg {

/// The decisions of one update come out together, once the span around them is in.
form::Stream detect_stream(double rate, const DetectOptions& options);

/// Its inputs are the data and the mask, and each waits for the other.
form::Stream select_stream();

}  // namespace mess::seg
