// How an object says what it is. A type that scripts hold by handle has a static `kind`, and the
// members `bytes()` and `facts()`.
#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/index.h"

namespace mess {

struct Kind {
  const char* tag;   ///< short and unique: "mx"
  const char* noun;  ///< for messages: "matrix"

  /// A module may have a copy of its own.
  bool operator==(const Kind& other) const {
    return this == &other || std::string_view(tag) == other.tag;
  }
};

using Fact = std::variant<Index, double, std::string>;
using Facts = std::vector<std::pair<std::string, Fact>>;

}  // namespace mess
