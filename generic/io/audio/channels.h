// Whether the channels of a recording hold one voice, or are the two sides of a call.
#pragma once

#include <optional>

#include "io/audio/decoder.h"

namespace mess::io {

/// The loudest channel, counted from 0, if each of the others is empty or is mostly a filtered copy
/// of it, as from a second microphone.
std::optional<Index> channel_with_all_sound(Decoder& decoder);

}  // namespace mess::io
