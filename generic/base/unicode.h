// Unicode's canonical forms, in which text that reads the same has the same bytes.
#pragma once

#include <string>
#include <vector>

namespace mess {

/// NFC and NFD: an accented letter as one character, or as a letter and an accent.
enum class UnicodeForm { composed, decomposed };
inline std::vector<std::string> names_of(UnicodeForm /*form*/) {
  return {"composed", "decomposed"};
}

/// Bytes that are not UTF-8 come back as they are.
std::string normalised(const std::string& utf8, UnicodeForm form);

}  // namespace mess
