// What speech codecs do to audio. G.711 is exact; the others stand in for families of codecs.
#pragma once

#include "data/matrix.h"

namespace mess::form {

enum class Codec { none, ulaw, alaw, adpcm, lpc };
inline std::vector<std::string> names_of(Codec /*codec*/) {
  return {"none", "ulaw", "alaw", "adpcm", "lpc"};
}

/// Codes and decodes a float column in place, at its own rate and without delay.
void transcode(Matrix& audio, Codec codec);

}  // namespace mess::form
