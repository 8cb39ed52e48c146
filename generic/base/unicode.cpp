#include "base/unicode.h"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace mess {

std::string normalised(const std::string& utf8, UnicodeForm form) {
  const auto convert = form == UnicodeForm::composed ? utf8proc_NFC : utf8proc_NFD;
  const std::unique_ptr<void, void (*)(void*)> result(
      convert(reinterpret_cast<const utf8proc_uint8_t*>(utf8.c_str())), std::free);
  return result ? static_cast<const char*>(result.get()) : utf8;
}

}  // namespace mess
