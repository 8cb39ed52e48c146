// What a fuzz target needs. NAME.cpp holds one Target, and NAME.tcl makes its first inputs; see
// formula.cpp and formula.tcl. All targets are compiled as one unit, so private names must differ.
#pragma once

#include <string_view>

#include "base/error.h"
#include "io/files/file.h"

namespace mess::fuzz {

/// Registers a parser under the name of its file. It may refuse the bytes with an Error; any other
/// exception, a crash, a leak, a hang or a huge allocation is a finding.
struct Target {
  Target(std::string_view name, void (*parse)(std::string_view bytes));
};

/// Writes the bytes to a file of that name, in a private folder that is emptied after each input.
io::Path as_file(std::string_view bytes, std::string_view name);

/// Removes and returns the text before the first separator, so that one input can give several.
std::string_view take_until(std::string_view& bytes, char separator);

/// A finding unless the property holds.
void check(bool holds, std::string_view property);

/// Runs one of several parsers, whose refusal must not keep the bytes from the others.
template <class Parse>
void attempt(const Parse& parse) {
  try {
    parse();
  } catch (const Error&) {
  }
}

}  // namespace mess::fuzz
