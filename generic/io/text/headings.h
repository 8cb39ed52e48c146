// What people call the columns of lists. A header is known by its words, so that a mistyped first
// row is reported and not skipped.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace mess::io {

bool is_heading(std::string_view word);

/// The column whose heading best stands for a field such as "speaker" or "score".
std::optional<std::size_t> column_for(std::string_view field,
                                      std::span<const std::string> headings);

}  // namespace mess::io
