// The file format of `mess save`, which doc/reference/saving.md lays out: a tree of text, lists and
// objects.
#pragma once

#include <variant>
#include <vector>

#include "data/record.h"
#include "io/files/file.h"

namespace mess::io {

constexpr int deepest_archive = 100;

struct Node {
  struct Object {
    std::string tag;  ///< of its Kind
    Record record;
  };
  using List = std::vector<Node>;

  std::variant<std::string, List, Object> value;
};

void write_archive(const Node& root, const Path& path);

/// Fails on anything but a whole archive of a known version; Fault::format lacks the file's name.
Node read_archive(const Path& path);

}  // namespace mess::io
