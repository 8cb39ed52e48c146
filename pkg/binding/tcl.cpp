#include "binding/tcl.h"

#include <climits>

#include "base/error.h"
#include "binding/handles.h"
#include "memory/buffer.h"

namespace mess::tcl {
namespace {

class Converted {
 public:
  template <class Convert>
  Converted(const Convert& convert, std::string_view from, Charset charset) {
    require(from.size() < INT_MAX / 4, Fault::limit, "the text is too long for Tcl");
    require_tcl_memory(6 * std::ssize(from));  // the buffer doubles as it grows, and is then copied
    Tcl_Encoding encoding = Tcl_GetEncoding(nullptr, charset == Charset::utf8 ? "utf-8" : nullptr);
    convert(encoding, from.data(), static_cast<int>(from.size()), &buffer_);
    Tcl_FreeEncoding(encoding);
  }
  Converted(const Converted&) = delete;
  Converted& operator=(const Converted&) = delete;
  ~Converted() { Tcl_DStringFree(&buffer_); }

  const char* data() const { return Tcl_DStringValue(&buffer_); }
  Tcl_Size size() const { return Tcl_DStringLength(&buffer_); }

 private:
  Tcl_DString buffer_{};
};

}  // namespace

void require_tcl_memory(std::ptrdiff_t bytes) {
  if (bytes >= 1'000'000) {
    require_memory(static_cast<double>(bytes));
  }
}

Tcl_Obj* new_text(std::string_view text, Charset charset) {
  const Converted utf(Tcl_ExternalToUtfDString, text, charset);
  return Tcl_NewStringObj(utf.data(), utf.size());
}

std::string text_of(Tcl_Obj* value, Charset charset) {
  const Converted native(Tcl_UtfToExternalDString, string_of(value), charset);
  return {native.data(), static_cast<std::size_t>(native.size())};
}

std::string_view string_of(Tcl_Obj* value) {
  Tcl_Size length = 0;
  const char* bytes = Tcl_GetStringFromObj(value, &length);
  return {bytes, static_cast<std::size_t>(length)};
}

std::optional<std::string_view> word_of(Tcl_Obj* value) {
  while (value->bytes == nullptr && is_list(value) && elements_of(value).size() == 1) {
    value = elements_of(value)[0];
  }
  if (value->bytes == nullptr && (is_handle(value) || is_list(value) || is_dict(value))) {
    return std::nullopt;
  }
  return string_of(value);
}

std::string describe(Tcl_Obj* value) {
  if (is_handle(value)) {
    return quote(handle_name(value));
  }
  return word_of(value) ? quote(text_of(value)) : "a list";
}

const Tcl_ObjType* type_of_fresh(Tcl_Obj* value) { return Ref(value).get()->typePtr; }

bool is_list(const Tcl_Obj* value) {
  static const Tcl_ObjType* const type = Tcl_GetObjType("list");
  return value->typePtr == type;
}

bool is_dict(const Tcl_Obj* value) {
  static const Tcl_ObjType* const type = Tcl_GetObjType("dict");
  return value->typePtr == type;
}

std::span<Tcl_Obj*> elements_of(Tcl_Obj* list) {
  Tcl_Size count = 0;
  Tcl_Obj** elements = nullptr;
  if ((!is_list(list) && is_handle(list)) ||
      Tcl_ListObjGetElements(nullptr, list, &count, &elements) != TCL_OK) {
    fail(Fault::args, "expected a list but got ", describe(list));
  }
  return {elements, static_cast<std::size_t>(count)};
}

}  // namespace mess::tcl
