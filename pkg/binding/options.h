// An option's name, field and help, declared once. Its default is the field's own.
#pragma once

#include "binding/convert.h"

namespace mess::tcl {

/// A boolean option whose value may be left out.
struct Switch {
  bool is_on = false;
};
inline void read(Call& call, Tcl_Obj* from, Switch& to) {
  to.is_on = from == nullptr || from_tcl<bool>(call, from);
}

/// Whether a value of this type is the name of a file, or a list of them.
template <class T>
constexpr bool names_files() {
  if constexpr (is_a<T, std::optional> || is_a<T, std::vector>) {
    return names_files<typename T::value_type>();
  } else {
    return std::is_same_v<T, std::filesystem::path>;
  }
}

/// What stands for a value of this type in a synopsis.
template <class T>
std::string placeholder() {
  if constexpr (is_a<T, std::optional>) {
    return placeholder<typename T::value_type>();
  } else if constexpr (std::is_enum_v<T>) {
    std::string choices;
    for (const std::string& name : names_of(T{})) {
      choices += (choices.empty() ? "" : "|") + name;
    }
    return choices;
  } else if constexpr (Held<T>) {
    return T::kind.tag;
  } else if constexpr (std::is_same_v<T, Switch>) {
    return "?bool?";
  } else if constexpr (std::is_same_v<T, bool>) {
    return "bool";
  } else if constexpr (std::is_arithmetic_v<T>) {
    return std::is_integral_v<T> ? "n" : "x";
  } else {
    return is_a<T, std::vector> ? "list" : names_files<T>() ? "file" : "value";
  }
}

/// A default as help shows it; empty if there is none to show.
template <class T>
std::string shown(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return names_of(value)[static_cast<std::size_t>(value)];
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    return text(value);
  } else {
    return "";
  }
}

template <class Struct>
struct Option : OptionEntry {
  template <class T, class Owner>
  Option(const char* flag, T Owner::*field, const char* meaning)
      : OptionEntry{flag, tcl::placeholder<T>(), shown(static_cast<const Owner&>(Struct{}).*field),
                    meaning, [field](Call& call, Tcl_Obj* value, void* options) {
                      static_cast<Struct*>(options)->*field = from_tcl<T>(call, value);
                    }} {}
};

template <class Struct>
using Options = std::vector<Option<Struct>>;

/// Shared options, followed by a command's own.
template <class Struct>
Options<Struct> with(Options<Struct> shared, const std::type_identity_t<Options<Struct>>& own) {
  shared.insert(shared.end(), own.begin(), own.end());
  return shared;
}

}  // namespace mess::tcl
