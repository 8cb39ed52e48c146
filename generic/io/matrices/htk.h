// HTK's parameter files: a header of frames, period, bytes per frame and kind, and then the frames.
#pragma once

#include "io/files/cursor.h"

namespace mess::io {

/// Takes either byte order. The period becomes the rate, and loading verifies any checksum.
StoredMatrix scan_htk(Cursor& cursor);

/// The kind is a name such as MFCC_E_D, in which _C compresses and _K adds a checksum.
void write_htk(const Matrix& x, const Path& path, std::string_view kind);

}  // namespace mess::io
