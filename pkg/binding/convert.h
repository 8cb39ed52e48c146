// Tcl values to C++ values and back, chosen by type.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <type_traits>

#include "base/cancel.h"
#include "binding/call.h"
#include "data/frames.h"

namespace mess::tcl {

/// A matrix that a script sees as a list of rows, not as a handle.
struct Numbers {
  Matrix matrix;
};

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Parts>
inline constexpr bool is_a<Template<Parts...>, Template> = true;

void read(Call& call, Tcl_Obj* from, bool& to);
void read(Call& call, Tcl_Obj* from, Index& to);
void read(Call& call, Tcl_Obj* from, double& to);
void read(Call& call, Tcl_Obj* from, std::string& to);
void read(Call& call, Tcl_Obj* from, std::filesystem::path& to);
void read(Call& call, Tcl_Obj* from, Numbers& to);
inline void read(Call& /*call*/, Tcl_Obj* from, Tcl_Obj*& to) { to = from; }

/// The place of the word among the choices.
std::size_t read_choice(Tcl_Obj* from, const std::vector<std::string>& choices);

/// Keeps the object alive even if a script destroys its handle meanwhile.
template <Held T>
std::shared_ptr<T> find(Call& call, Tcl_Obj* handle) {
  const std::shared_ptr<Object>& object = call.find(handle, T::kind);
  return {object, &static_cast<Boxed<T>&>(*object).value};
}

template <class T>
T from_tcl(Call& call, Tcl_Obj* value) {
  if constexpr (Held<T>) {
    return static_cast<const Boxed<T>&>(*call.find(value, T::kind)).value;
  } else if constexpr (std::is_same_v<T, Frames>) {
    return Frames(from_tcl<Matrices>(call, value));
  } else if constexpr (std::is_enum_v<T>) {
    static const auto& names = *new std::vector(names_of(T{}));  // a thread may outlive statics
    return static_cast<T>(read_choice(value, names));
  } else if constexpr (is_a<T, std::optional>) {
    return value == nullptr ? T() : T(from_tcl<typename T::value_type>(call, value));
  } else if constexpr (is_a<T, std::vector>) {
    T items;
    const auto add_all = [&](const auto& elements) {
      items.reserve(elements.size());
      for (Tcl_Obj* element : elements) {
        check_cancelled(std::ssize(items));
        items.push_back(from_tcl<typename T::value_type>(call, element));
      }
    };
    Held<typename T::value_type> ? add_all(handles_of(value)) : add_all(elements_of(value));
    return items;
  } else if constexpr (is_a<T, std::map>) {
    const std::span<Tcl_Obj*> words = elements_of(value);
    require(words.size() % 2 == 0, Fault::args, "expected a dict but got a list of ", words.size());
    T dict;
    for (std::size_t i = 0; i < words.size(); i += 2) {
      dict.insert_or_assign(from_tcl<typename T::key_type>(call, words[i]),
                            from_tcl<typename T::mapped_type>(call, words[i + 1]));
    }
    return dict;
  } else {
    T result{};
    read(call, value, result);
    return result;
  }
}

Tcl_Obj* write(bool value);
Tcl_Obj* write(Index value);
Tcl_Obj* write(double value);
Tcl_Obj* write(const std::string& value);
Tcl_Obj* write(const Numbers& value);
Tcl_Obj* write(const Facts& value);
inline Tcl_Obj* write(Tcl_Obj* value) { return value; }

/// An empty list with room for `count` elements; fails if Tcl could not hold them.
Tcl_Obj* new_list(Index count);

/// The list of element(0) ... element(count - 1), which is freed if one of them fails.
Tcl_Obj* list_of(Index count, const std::function<Tcl_Obj*(Index)>& element);

template <class T>
Tcl_Obj* to_tcl(Call& call, T value) {
  if constexpr (Held<T>) {
    return call.adopt(std::make_shared<Boxed<T>>(std::move(value)));
  } else if constexpr (is_a<T, std::optional>) {
    return value ? to_tcl(call, std::move(*value)) : Tcl_NewObj();
  } else if constexpr (is_a<T, std::pair>) {
    const std::array both{to_tcl(call, std::move(value.first)),
                          to_tcl(call, std::move(value.second))};
    return Tcl_NewListObj(2, both.data());
  } else if constexpr (is_a<T, std::vector> && !std::is_same_v<T, Facts>) {
    return list_of(std::ssize(value), [&](Index i) { return to_tcl(call, std::move(value[i])); });
  } else if constexpr (is_a<T, std::map>) {
    Tcl_Obj* dict = Tcl_NewDictObj();
    for (auto& [key, item] : value) {
      Tcl_DictObjPut(nullptr, dict, to_tcl(call, key), to_tcl(call, std::move(item)));
    }
    return dict;
  } else {
    return write(value);
  }
}

}  // namespace mess::tcl
