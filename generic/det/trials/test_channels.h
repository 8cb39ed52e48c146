// NIST's tests are one side of a call: a segment and a channel. Such a test is named "segment:a" or
// "segment:b".
#pragma once

#include <map>

#include "det/trials/names.h"

namespace mess::det {

/// A segment, and its channel counted from 1, or 0 if the test names none.
using Side = std::pair<std::string, Index>;

/// `joints` are what may stand before the channel's letter.
Side side_of(std::string_view test, std::string_view joints = ":");
std::map<std::string, Side> sides_of(const Names& tests);

/// Without its folder, and without .sph or .flac.
std::string_view bare_segment(std::string_view segment);

/// Like `numbers_among`, but a name also goes with itself before an audio file's extension, if no
/// other name of either list could be meant.
std::vector<std::uint32_t> match_names(const Names& known, const Names& names);

/// The same, and a side also goes with another list's spelling of it, such as "abcd_B",
/// "tel/abcd.sph:B" or "abcd" for "abcd:b", if no other test of either list could be meant.
std::vector<std::uint32_t> match_tests(const Names& known, const Names& tests);

}  // namespace mess::det
