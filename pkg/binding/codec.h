// How the objects of one kind are saved and loaded.
#pragma once

#include "binding/handles.h"

namespace mess::tcl {

struct Codec {
  const Kind& kind;
  Record (*save)(const Object&);
  std::shared_ptr<Object> (*load)(const Record&);
};

template <Held T>
Codec codec_of() {
  constexpr bool bare = std::is_same_v<T, Matrix>;
  const auto save = [](const Object& object) {
    const T& value = static_cast<const Boxed<T>&>(object).value;
    if constexpr (bare) {
      return Record().set("elements", value);
    } else {
      return value.record();
    }
  };
  const auto load = [](const Record& record) -> std::shared_ptr<Object> {
    if constexpr (bare) {
      return std::make_shared<Boxed<T>>(record.matrix("elements"));
    } else {
      return std::make_shared<Boxed<T>>(T(record));
    }
  };
  return {T::kind, save, load};
}

}  // namespace mess::tcl
