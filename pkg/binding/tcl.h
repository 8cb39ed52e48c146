// The few things that every part of the binding needs from Tcl's C interface.
#pragma once

#include <tcl.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#ifndef TCL_SIZE_MAX
using Tcl_Size = int;  // NOLINT(readability-identifier-naming): Tcl 9 has it, and wider
#endif

namespace mess::tcl {

/// Holds a reference to a value.
class Ref {
 public:
  explicit Ref(Tcl_Obj* value) : value_(value) { Tcl_IncrRefCount(value_); }
  Ref(const Ref& other) : Ref(other.value_) {}
  Ref& operator=(Ref other) {
    std::swap(value_, other.value_);
    return *this;
  }
  ~Ref() { Tcl_DecrRefCount(value_); }

  Tcl_Obj* get() const { return value_; }

 private:
  Tcl_Obj* value_;
};

/// Carries a script's error, break or return out through C++; the interpreter has the details.
struct ScriptExit {
  int code;
};

inline void check(int code) {
  if (code != TCL_OK) {
    throw ScriptExit{code};
  }
}

/// An interpreter's own T, made on first use and deleted with the interpreter.
template <class T>
T& interp_data(Tcl_Interp* interp, const char* key) {
  void* data = Tcl_GetAssocData(interp, key, nullptr);
  if (data == nullptr) {
    data = new T;
    Tcl_SetAssocData(
        interp, key, [](void* own, Tcl_Interp* /*interp*/) { delete static_cast<T*>(own); }, data);
  }
  return *static_cast<T*>(data);
}

/// Fails if Tcl, which would panic, could not have that much more. A little is always allowed, so
/// that the failure itself can be reported.
void require_tcl_memory(std::ptrdiff_t bytes);

/// Text in the core is in the system's encoding, like file names; saved text is in UTF-8.
enum class Charset { system, utf8 };
Tcl_Obj* new_text(std::string_view text, Charset charset = Charset::system);
std::string text_of(Tcl_Obj* value, Charset charset = Charset::system);

/// The string of a value, in Tcl's own encoding.
std::string_view string_of(Tcl_Obj* value);

/// The same, unless making that string could pin a handle or spell out a long list.
std::optional<std::string_view> word_of(Tcl_Obj* value);

/// A value for a message, without pinning.
std::string describe(Tcl_Obj* value);

/// The type of a fresh value, which is freed. Tcl 9 no longer finds every type by its name.
const Tcl_ObjType* type_of_fresh(Tcl_Obj* value);

bool is_list(const Tcl_Obj* value);
bool is_dict(const Tcl_Obj* value);

inline Tcl_Obj* new_list_of(std::span<Tcl_Obj* const> elements) {
  return Tcl_NewListObj(static_cast<Tcl_Size>(elements.size()), elements.data());
}

/// Valid until the value is next used as anything but a list. Fails if it is not one.
std::span<Tcl_Obj*> elements_of(Tcl_Obj* list);

}  // namespace mess::tcl
