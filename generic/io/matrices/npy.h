// NumPy's .npy format, versions 1 to 3.
#pragma once

#include "io/files/cursor.h"

namespace mess::io {

/// Takes up to two dimensions of floats, integers or booleans, in either order and byte order. One
/// dimension gives a column. float16 and float32 become float, and everything else double.
StoredMatrix scan_npy(Cursor& cursor);

void write_npy(const Matrix& x, const Path& path);

}  // namespace mess::io
